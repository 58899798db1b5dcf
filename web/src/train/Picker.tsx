import { t } from "../i18n";
import { ratingText } from "../progress/format";
import { ratings } from "../progress/ratings";
import { showBoard } from "../ui/Workspace";
import { Select, Switch } from "../ui/fields";
import { followsRating, open, openGroup, view } from "./puzzles";

/** Chooses a puzzle by rule and grade, and shows which are solved. */
export function Picker() {
  const { train: texts, rules, newGame } = t.value;
  const { puzzle: current, group, rules: ruleOptions, tallies, total } = view.value;
  const counts = new Map(tallies.map(([grade, ...count]) => [grade, count.join("/")]));
  const latest = ratings.value.puzzles.at(-1);
  return (
    <section class="card">
      <div class="card-head">
        <h2>{texts.puzzles}</h2>
        <span class="muted">{texts.total(total.join("/"))}</span>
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
          options={[...counts.keys()]}
          name={(grade) => `${texts.grades[grade]} (${counts.get(grade) ?? ""})`}
          onChange={(grade) => {
            followsRating.value = false;
            openGroup({ ...current, grade });
          }}
        />
      </div>
      <Switch
        label={`${texts.follow}${latest ? ` (${ratingText(latest)})` : ""}`}
        value={followsRating.value}
        onChange={(isOn) => (followsRating.value = isOn)}
      />
      <div class="puzzle-grid">
        {group.map((other, index) => (
          <button
            key={other.id}
            type="button"
            class={other.isSolved ? "solved" : undefined}
            aria-label={texts.puzzleName(index + 1, other.isSolved)}
            aria-current={other.id === current.id}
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
