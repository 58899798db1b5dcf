import { t } from "../i18n";
import { showBoard } from "../ui/Workspace";
import { Select, keysOf } from "../ui/fields";
import { catalogue, groupOf, open, openGroup, puzzle } from "./puzzles";

/** Chooses a puzzle by rule and grade, and shows which are solved. */
export function Picker() {
  const { train: texts, rules, newGame } = t.value;
  const current = puzzle.value;
  const all = catalogue.value;
  const ruleOptions = [...new Set(all.filter(({ kind }) => kind === current.kind).map(({ rule }) => rule))].sort();
  const grades = keysOf(texts.grades).filter((grade) => groupOf({ ...current, grade }).length > 0);
  const tally = (puzzles: typeof all) => `${puzzles.filter(({ isSolved }) => isSolved).length}/${puzzles.length}`;
  return (
    <section class="card">
      <div class="card-head">
        <h2>{texts.puzzles}</h2>
        <span class="muted">{texts.total(tally(all))}</span>
      </div>
      <div class="row">
        <Select
          label={newGame.rule}
          value={current.rule}
          options={ruleOptions}
          name={(rule) => rules[rule]}
          onChange={(rule) => openGroup({ ...current, rule })}
        />
        <Select
          label={texts.grade}
          value={current.grade}
          options={grades}
          name={(grade) => `${texts.grades[grade]} (${tally(groupOf({ ...current, grade }))})`}
          onChange={(grade) => openGroup({ ...current, grade })}
        />
      </div>
      <div class="puzzle-grid">
        {groupOf(current).map((other, index) => (
          <button
            key={other.id}
            type="button"
            class={other.isSolved ? "solved" : undefined}
            aria-label={texts.puzzleName(index + 1, other.isSolved)}
            aria-current={other === current}
            onClick={() => {
              open(other);
              showBoard();
            }}
          >
            {other.isSolved ? "✓" : index + 1}
          </button>
        ))}
      </div>
    </section>
  );
}
