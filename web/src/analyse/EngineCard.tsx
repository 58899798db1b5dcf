import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { Dot } from "../board/MoveList";
import { endingText } from "../board/endings";
import { EngineNote } from "../engine/EngineNote";
import { t } from "../i18n";
import { type Candidate, chance, ownMoves, settles, winRate } from "../rules";
import { Button } from "../ui/Button";
import { Select, Switch, Tabs } from "../ui/fields";
import { edit, view } from "./study";
import {
  LINE_COUNTS,
  aim,
  analysis,
  blocked,
  isBlocking,
  isEndless,
  isEngineOn,
  lineCount,
  mode,
  setBlocked,
  task,
  wantedWalk,
} from "./thinking";

/** The place in the list of the line that the board shows in full. */
export const previewed = signal<number | null>(null);

function LineRow({ line, twins, place }: Candidate & { place: number }) {
  const { score, moves } = line;
  const texts = t.value.analyse;
  const play = () => {
    previewed.value = null;
    edit((study) => study.play(moves[0] ?? ""));
  };
  return (
    <button
      type="button"
      class="line"
      onClick={play}
      onPointerMove={(event) => (previewed.value = event.pointerType === "mouse" ? place : null)}
    >
      <span class={`chance ${score.kind}`}>{score.kind === "eval" ? chance(score) : texts[score.kind]}</span>{" "}
      <strong>{[moves[0], ...twins].join(" = ")}</strong>{" "}
      <span class="muted">
        {score.kind === "win" && score.plies > 1 ? `${texts.within(ownMoves(score.plies))} ` : ""}
        {moves.slice(1).join(" ")}
      </span>
    </button>
  );
}

function Options() {
  const texts = t.value.analyse;
  // With its switch out of sight, the board would seem broken.
  useEffect(() => () => void (isBlocking.value = false), []);
  return (
    <>
      <Tabs label={texts.mode} value={mode.value} names={texts.modes} onChange={(name) => (mode.value = name)} />
      {mode.value === "every" && <small class="muted">{texts.dots}</small>}
      <div class="card-head wraps">
        <Switch label={texts.endless} value={isEndless.current.value} onChange={isEndless.set} />
        <Switch label={texts.block} value={isBlocking.value} onChange={(isOn) => (isBlocking.value = isOn)} />
      </div>
    </>
  );
}

export function EngineCard() {
  const [hasOptions, showOptions] = useState(false);
  const { analyse: texts, play, colors } = t.value;
  const { position, ending, steps, ply } = view.value.board;
  const last = steps.slice(0, ply).findLast((step) => !step.isEndMark);
  const found = task.value === "analyse" || task.value === "walk" ? analysis.value : null;
  const best = found?.lines[0]?.line;
  const isProven = best && settles(aim.value, best.score, blocked.value.length > 0);
  const own = best ? winRate(best.score) : 0.5;
  const isOn = isEngineOn.current.value;
  return (
    <section class="card engine" aria-label={texts.engine}>
      <div class="card-head">
        <Switch label={texts.engine} value={isOn} onChange={isEngineOn.set} />
        <span class="muted">{found && texts.depth(found.depth, found.isFinal)}</span>
        {isOn && (
          <Select
            label={texts.lines}
            value={lineCount.current.value}
            options={LINE_COUNTS}
            name={String}
            onChange={lineCount.set}
          />
        )}
      </div>
      <div class="card-head verdict">
        <p role="status">
          <span class="unseen">{last?.color && last.at && play.played(last.color, last.at)} </span>
          <Dot color={ending ? ending.winner : position.toMove} />{" "}
          {ending
            ? `${ending.winner ? play.wins(ending.winner) : play.draw}. ${endingText(t.value, ending)}`
            : play.toMove(colors[position.toMove])}
          {view.value.opening && <strong> · {view.value.opening}</strong>}
          {isOn && !ending && (best?.score.kind ?? "eval") === "eval" && (
            <span class="muted">
              {" "}
              ·{" "}
              {task.value === "review"
                ? texts.busyReviewing
                : mode.value === "level"
                  ? texts.levelNote
                  : texts.chancesNote}
            </span>
          )}
        </p>
        {isProven && (
          <Button
            look="primary"
            label={texts.showWin}
            disabled={task.value === "walk"}
            onClick={() => (wantedWalk.value = best)}
          />
        )}
        {isOn && (
          <Button
            look="icon"
            icon="options"
            label={texts.options}
            isExpanded={hasOptions}
            onClick={() => showOptions(!hasOptions)}
          />
        )}
      </div>
      {isOn && hasOptions && <Options />}
      {isOn && !ending && task.value !== "review" && (
        <>
          {mode.value !== "level" && (
            <div class="balance" style={{ "--black": position.toMove === "black" ? own : 1 - own }} />
          )}
          <div
            class="line-list"
            onPointerLeave={() => (previewed.value = null)}
            style={{ "--count": lineCount.current.value }}
          >
            {found?.lines.slice(0, lineCount.current.value).map((line, place) => (
              <LineRow key={place} {...line} place={place} />
            ))}
          </div>
        </>
      )}
      {isOn && (isBlocking.value || blocked.value.length > 0) && (
        <p class="note">
          {blocked.value.length > 0 ? texts.blocked(blocked.value.join(" ")) : texts.blockNote}
          {blocked.value.length > 0 && <Button label={texts.unblock} onClick={() => setBlocked([])} />}
        </p>
      )}
      {task.value && <EngineNote />}
    </section>
  );
}
