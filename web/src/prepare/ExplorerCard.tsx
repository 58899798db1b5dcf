import { useState } from "preact/hooks";
import type { ChoiceView, Query, SurveyView } from "../../wasm/files";
import { adopt, edit, goToStones, view } from "../analyse/study";
import { language, t } from "../i18n";
import { resultSign, wdl } from "../i18n/names";
import { Study, chance } from "../rules";
import { Button } from "../ui/Button";
import { FailureText } from "../ui/NoticeList";
import { showBoard } from "../ui/Workspace";
import { Select, TextField } from "../ui/fields";
import { launch } from "../ui/notices";
import { Files } from "./Files";
import { call, useAnswer } from "../reader/client";
import { edition, player, playersColor, reading, turnTo, words } from "./state";

/** How many moves, and how many games, each "More" adds. */
const [MOVES, GAMES] = [8, 10];

const count = (number: number): string => (number > 0 ? number.toLocaleString(language.current.value) : "");

interface Columns {
  hasBook: boolean;
  hasGames: boolean;
}

function Row({ choice, hasBook, hasGames, isStale }: Columns & { choice: ChoiceView; isStale: boolean }) {
  const { at, value, label, played, transposed, players } = choice;
  const names = players.map(([name, games]) => `${name} ${count(games)}`).join(", ");
  return (
    <tr onClick={isStale ? undefined : () => edit((study) => study.play(at))}>
      <th scope="row">
        <button type="button">{at}</button>
      </th>
      {hasBook && (
        <td>
          {value && (
            <span class={`chance ${value.kind}`}>
              {value.kind === "eval" ? chance(value) : t.value.analyse[value.kind]}
            </span>
          )}
          {label}
        </td>
      )}
      {hasGames && (
        <>
          <td>
            {count(played.games)}
            {transposed > 0 && <small title={words.value.explorer.transposed}> +{count(transposed)}</small>}
          </td>
          <td title={wdl(played.results)}>{played.score}</td>
          <td class="names" title={names}>
            {names}
          </td>
        </>
      )}
    </tr>
  );
}

function Choices({ survey, isStale, ...columns }: Columns & { survey: SurveyView; isStale: boolean }) {
  const texts = words.value.explorer;
  const [most, setMost] = useState(MOVES);
  const shown = survey.choices.slice(0, most);
  if (shown.length === 0) return <p class="muted">{texts.noMoves}</p>;
  return (
    <>
      <table class="choices" aria-busy={isStale}>
        <thead>
          <tr>
            <th>{texts.move}</th>
            {columns.hasBook && <th>{texts.book}</th>}
            {columns.hasGames && <th>{texts.games}</th>}
            {columns.hasGames && <th>{texts.score}</th>}
            {columns.hasGames && <th class="names">{texts.players}</th>}
          </tr>
        </thead>
        <tbody>
          {shown.map((choice, place) => (
            <Row key={place} choice={choice} isStale={isStale} {...columns} />
          ))}
        </tbody>
      </table>
      {shown.some((it) => it.transposed > 0) && <small class="muted">+ {texts.transposed}</small>}
      {survey.choices.length > most && <Button label={texts.moreMoves} onClick={() => setMost(most * 2)} />}
    </>
  );
}

/** It opens where it has as many stones as the board had. */
async function openGame(number: number): Promise<void> {
  const { rule, stones } = view.value.board.position;
  if (!(await adopt(Study.fromSgf(await call("sgf", number), rule)))) return;
  goToStones(stones.length);
  showBoard();
}

function Games({ query, all }: { query: Query; all: number }) {
  const texts = words.value.explorer;
  const [most, setMost] = useState(GAMES);
  const { value: games = [], isStale } = useAnswer(edition.value, "games", query, most);
  return (
    <>
      <ul class="entries" aria-label={texts.games} aria-busy={isStale}>
        {games.map(({ number, names, result, event }) => (
          <li key={number}>
            <button type="button" class="entry" onClick={() => launch("game", () => openGame(number))}>
              <strong>
                {names.map((name) => name || "?").join(" – ")} {resultSign(result)}
              </strong>
              <span class="muted">{event}</span>
            </button>
          </li>
        ))}
      </ul>
      {all > most && <Button label={texts.moreGames} onClick={() => setMost(most * 2)} />}
    </>
  );
}

function Scope({ named: [names, all] }: SurveyView) {
  const texts = words.value.explorer;
  const isNamed = player.value.trim() !== "";
  return (
    <>
      <div class="row">
        <TextField label={texts.player} value={player.value} onChange={(name) => (player.value = name)} />
        {isNamed && (
          <Select
            label={texts.playing}
            value={playersColor.value}
            options={[null, "black", "white"] as const}
            name={(color) => (color ? t.value.colors[color] : texts.eitherColor)}
            onChange={(color) => (playersColor.value = color)}
          />
        )}
      </div>
      {isNamed && <small class="muted">{all === 0 ? texts.nobody : texts.named(names, all - names.length)}</small>}
    </>
  );
}

export function ExplorerCard() {
  const texts = words.value.explorer;
  const { position } = view.value.board;
  const query = { position, player: player.value, color: playersColor.value };
  const list = useAnswer(edition.value, "list");
  const { value: survey, error = list.error, isStale } = useAnswer(edition.value, "survey", query);
  const [showsGames, setShowsGames] = useState(false);
  const files = list.value?.files ?? [];
  const [hasBook, hasGames] = [files.some((it) => it.isBook), files.some((it) => !it.isBook)];
  const other = survey?.otherBoard;
  return (
    <section class="card prepare" aria-label={t.value.analyse.tabs.explorer}>
      {error && (
        <div role="alert">
          <FailureText wording="part" cause={error} />
          <Button label={t.value.app.tryAgain} onClick={() => edition.value++} />
        </div>
      )}
      <p role="status" class="muted">
        {reading.value.length > 0
          ? texts.reading(reading.value.join(", "))
          : !list.value
            ? !error && texts.starting
            : files.length === 0
              ? texts.about
              : hasGames && survey && texts.reached(survey.reached.games, position.toMove, survey.reached.score)}
      </p>
      {other && (
        <p class="note">
          {texts.otherBoard(`${t.value.rules[other.rule]}, ${other.width}×${other.height}`)}
          <Button label={texts.switch} onClick={() => launch("move", () => turnTo(other))} />
        </p>
      )}
      {survey && files.length > 0 && !other && (
        <Choices survey={survey} isStale={isStale} hasBook={hasBook} hasGames={hasGames} />
      )}
      {survey && hasGames && (
        <>
          <Scope {...survey} />
          <details onToggle={(event) => setShowsGames(event.currentTarget.open)}>
            <summary>{texts.gamesHere}</summary>
            {showsGames && <Games query={query} all={survey.reached.games} />}
          </details>
        </>
      )}
      {list.value && <Files {...list.value} />}
    </section>
  );
}
