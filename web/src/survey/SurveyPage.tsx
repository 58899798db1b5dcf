import { openSource, takeFile } from "../analyse/files";
import { adopt, goTo, startReview } from "../analyse/study";
import { go } from "../app/route";
import { MoveName } from "../board/MoveList";
import { EngineNote } from "../engine/EngineNote";
import { t } from "../i18n";
import { playerName } from "../i18n/names";
import { errorOf } from "../reader/messages";
import { Button } from "../ui/Button";
import { ask } from "../ui/dialogs";
import { FileButton, Select, named } from "../ui/fields";
import { launch } from "../ui/notices";
import { reviewMyGames } from ".";
import { OwnPuzzles } from "./OwnPuzzles";
import { Summary } from "./Summary";
import type { Batch } from "./batch";
import { view } from "./puzzles";
import "./survey.css";
import { type Row, batch, forget, review, rows, running, start, stop, studyOf } from "./survey";
import { texts } from "./texts";

const pick = (file: File): void => takeFile(file, () => openSource({ contents: file, name: file.name }));

async function askToForget(): Promise<void> {
  if (await ask((t) => [texts.value.confirmForget, t.library.delete])) await forget();
}

function Work({ games }: { games: Batch }) {
  const words = texts.value;
  const due = rows.value.filter((row) => row.outline);
  const done = due.filter((row) => row.brief).length;
  const isRunning = running.value.size > 0;
  const inHand = [...running.value.values()].reduce((sum, share) => sum + share, 0);
  const source = games.file === null ? t.value.library.title : games.file || words.pasted;
  return (
    <section class="card">
      <h3>{[source, games.player].filter(Boolean).join(" · ")}</h3>
      <div class="card-head">
        <p role="status">{words.progress(done, due.length)}</p>
        {isRunning && <Button label={words.stop} onClick={stop} />}
        {!isRunning && done < due.length && <Button look="primary" label={words.goOn} onClick={start} />}
      </div>
      {done < due.length && <progress max={due.length} value={done + inHand} aria-label={words.reviewing} />}
      {isRunning && <EngineNote />}
      {due.length < rows.value.length && <p class="note">{words.leftOut(rows.value.length - due.length)}</p>}
      {due.some((row) => !row.outline?.statesRule) && (
        <Select
          label={words.rule}
          value={games.rule}
          {...named(t.value.rules)}
          onChange={(rule) => launch("review", () => review({ ...games, rule }))}
        />
      )}
    </section>
  );
}

/** The game on the analysis board, with its review. */
function show(row: Row, ply: number): void {
  launch("game", async () => {
    if (!(await adopt(studyOf(row)))) return;
    goTo(ply);
    go("analyse");
    startReview();
  });
}

function Game({ row }: { row: Row }) {
  const { outline, fault, brief, number } = row;
  const { colors, library, explain, review: labels } = t.value;
  const words = texts.value;
  const names = (outline?.names ?? []).map((name) => playerName(t.value, name));
  const title = <strong>{`${number}. ${names.filter(Boolean).join(" – ")}`}</strong>;
  if (!brief) {
    const cause = fault ? `${words.isLeftOut} ${explain(errorOf(fault))}` : library.unreadable;
    return (
      <p class="entry">
        {title} <span class="muted">{outline ? words.waiting : cause}</span>
      </p>
    );
  }
  const parts = brief.tallies.map((it) => {
    const result = it.wins ? words.won : it.losses ? words.lost : it.draws ? words.drew : "";
    return `${colors[it.side]}: ${[result, it.accuracy].filter(Boolean).join(", ")}`;
  });
  return (
    <>
      <button type="button" class="entry" onClick={() => show(row, 0)}>
        {title} <span class="muted">{parts.join(" · ")}</span>
      </button>
      {brief.slips.map(({ ply, number, side, at, kind, turning }) => (
        <button key={ply} type="button" class="slip" onClick={() => show(row, ply)}>
          <MoveName step={{ number, color: side, at }} /> {words.kinds[kind]}
          {turning && <span class="fault"> {labels[turning]}</span>}
        </button>
      ))}
    </>
  );
}

export function SurveyPage() {
  const words = texts.value;
  if (view.value) return <OwnPuzzles attempt={view.value} />;
  return (
    <article class="survey">
      <h2>{t.value.app.pages.games}</h2>
      {!batch.value && <p>{words.about}</p>}
      <div class="row">
        <Button icon="history" label={t.value.library.review} onClick={() => launch("review", reviewMyGames)} />
        <FileButton label={words.open} onFile={pick} />
      </div>
      {batch.value && (
        <>
          <Work games={batch.value} />
          <Summary />
          <ul class="card entries" aria-label={words.games}>
            {rows.value.map((row) => (
              <li key={row.number}>
                <Game row={row} />
              </li>
            ))}
          </ul>
          <Button icon="trash" label={words.forget} onClick={() => launch("save", askToForget)} />
        </>
      )}
    </article>
  );
}
