import { t } from "../i18n";
import { levelName, levelParts } from "../i18n/names";
import { RATINGS } from "../progress/format";
import { ratings } from "../progress/ratings";
import type { Level } from "../rules";
import { Button } from "../ui/Button";
import { Segments, named } from "../ui/fields";

/** A name, and then a step under that name, so that all of the levels fit on a phone. */
export function LevelChoice({ level, onChange }: { level: Level; onChange: (level: Level) => void }) {
  const { newGame: texts, levels } = t.value;
  const { name } = levelParts(level);
  const steps = [...RATINGS.keys()].filter((other) => levelParts(other).name === name);
  const { games, suggestedLevel } = ratings.value;
  return (
    <>
      <Segments label={texts.level} value={name} {...named(levels)} onChange={onChange} />
      {steps.length > 1 && (
        <Segments
          label={texts.step(RATINGS.get(level) ?? 0)}
          value={level}
          options={steps}
          name={(step) => levelParts(step).number || "1"}
          onChange={onChange}
        />
      )}
      {games.length > 0 && level !== suggestedLevel && (
        <Button label={texts.suggested(levelName(t.value, suggestedLevel))} onClick={() => onChange(suggestedLevel)} />
      )}
    </>
  );
}
