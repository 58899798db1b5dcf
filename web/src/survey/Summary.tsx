// What the reviews add up to.

import { t } from "../i18n";
import { wdl } from "../i18n/names";
import { FACTS, type TallyView } from "../rules";
import { Button } from "../ui/Button";
import { launch } from "../ui/notices";
import { openPuzzles } from "./puzzles";
import { digest } from "./survey";
import { texts } from "./texts";

function Tallies({ title, tallies }: { title: string; tallies: TallyView[] }) {
  const { games, results, accuracy } = texts.value;
  return (
    <table>
      <thead>
        <tr>
          {[title, games, results, accuracy].map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {tallies.map((it) => (
          <tr key={`${it.opening} ${it.side}`}>
            <th scope="row">{[it.opening, t.value.colors[it.side]].filter(Boolean).join(", ")}</th>
            <td>{it.games}</td>
            <td>{wdl(it)}</td>
            <td>{it.accuracy}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Summary() {
  const { colors, openings, mistakes, puzzles } = digest.value;
  const words = texts.value;
  if (colors.length === 0) return null;
  return (
    <div class="survey-summary">
      <section class="card">
        <Tallies title={words.color} tallies={colors} />
        <p class="muted">{words.aboutAccuracy}</p>
        <Tallies title={words.opening} tallies={openings.slice(0, FACTS.shownOpenings)} />
        {openings.length > FACTS.shownOpenings && (
          <details>
            <summary>{words.moreOpenings(openings.length - FACTS.shownOpenings)}</summary>
            <Tallies title={words.opening} tallies={openings.slice(FACTS.shownOpenings)} />
          </details>
        )}
      </section>
      <section class="card">
        {mistakes.length === 0 ? (
          <p>{t.value.review.found(0)}</p>
        ) : (
          <table>
            <thead>
              <tr>
                <th scope="col">{words.mistake}</th>
                <th scope="col">{words.times}</th>
              </tr>
            </thead>
            <tbody>
              {mistakes.map(([kind, count]) => (
                <tr key={kind}>
                  <th scope="row">{words.kinds[kind]}</th>
                  <td>{count}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {puzzles > 0 && (
          <Button look="primary" label={words.solve(puzzles)} onClick={() => launch("game", openPuzzles)} />
        )}
        {mistakes.length > 0 && <p class="muted">{words.aboutPuzzles}</p>}
      </section>
    </div>
  );
}
