import { useMemo } from "preact/hooks";
import { go } from "../app/route";
import { NumbersSwitch } from "../board/MoveList";
import { t } from "../i18n";
import { playFrom } from "../play/game";
import { Button } from "../ui/Button";
import { Select, keysOf } from "../ui/fields";
import { Tree } from "./Tree";
import { edit, generation, isOversized, setComment, view } from "./study";

/** The record trims a comment, so while one is typed the box alone holds it. */
function CommentBox() {
  const text = useMemo(() => view.peek().comment, []);
  const label = t.value.analyse.comment;
  return (
    <textarea
      rows={1}
      aria-label={label}
      placeholder={`${label}…`}
      defaultValue={text}
      onInput={(event) => setComment(event.currentTarget.value)}
    />
  );
}

function deleteMove(): void {
  const { board, comment } = view.value;
  const isLoneMove = board.ply === board.steps.length && comment === "";
  if (isLoneMove || confirm(t.value.analyse.confirmDelete)) edit((study) => study.delete());
}

function playOn(): void {
  playFrom(view.value.board.position);
  go("play");
}

export function MovesCard() {
  const { board, forks, names, details } = view.value;
  const { analyse: texts, rules, newGame } = t.value;
  const place = [generation.value, ...forks.slice(0, board.ply).map(({ taken }) => taken)].join();
  const heading = [names.filter(Boolean).join(" – "), ...details].filter(Boolean).join(" · ");
  return (
    <section class="card grow">
      {heading && <p class="heading">{heading}</p>}
      {isOversized.value && <p class="note">{texts.oversized}</p>}
      <Tree />
      <CommentBox key={place} />
      <div class="row small">
        <Button
          icon="up"
          label={texts.promote}
          disabled={forks.every(({ taken }) => taken === 0)}
          onClick={() => edit((study) => study.promote())}
        />
        <Button icon="trash" label={texts.delete} disabled={board.ply === 0} onClick={deleteMove} />
        <Button icon="play" label={texts.playOn} disabled={!!board.ending} onClick={playOn} />
      </div>
      <div class="card-head wraps">
        <Select
          label={newGame.rule}
          value={board.position.rule}
          options={keysOf(rules)}
          name={(rule) => rules[rule]}
          onChange={(rule) => edit((study) => study.setRule(rule))}
        />
        <NumbersSwitch />
      </div>
    </section>
  );
}
