import { useState } from "preact/hooks";
import { t } from "../i18n";
import { controlName } from "../i18n/names";
import { FACTS, type Options, Table, glanceAt } from "../rules";
import { orNothing } from "../store/json";
import { Button } from "../ui/Button";
import { Dialog, useAttempt } from "../ui/Dialog";
import { Segments, Select, Switch, keysOf, named } from "../ui/fields";
import { LevelChoice } from "./LevelChoice";
import { newGame, view } from "./game";

const preview = (options: Options) => orNothing(() => glanceAt(Table.start({ ...options, isRated: false }, "")));
const isPossible = (options: Options): boolean => preview(options) !== undefined;

export function NewGame({ onClose }: { onClose: () => void }) {
  const { newGame: texts, rules, ruleNotes, openings, openingNotes } = t.value;
  const [options, setOptions] = useState<Options>({ ...view.peek().options, height: null });
  const [failure, attempt] = useAttempt();
  const set = (part: Partial<Options>) => setOptions({ ...options, ...part });
  const { canBeRated = false, hasProof, lacksProof } = preview(options) ?? {};
  const sides = FACTS.sides.filter((side) => isPossible({ ...options, side }));
  const possibleOpenings = keysOf(openings).filter((opening) => isPossible({ ...options, opening }));
  const start = async () => {
    if (await newGame({ ...options, isRated: options.isRated && canBeRated })) onClose();
  };
  const actions = <Button look="primary" label={texts.start} onClick={() => attempt("newGame", start)} />;
  return (
    <Dialog title={texts.title} failure={failure} actions={actions} onClose={onClose}>
      <Segments
        label={texts.youPlay}
        value={options.human}
        options={keysOf(texts.humans)}
        name={(human) => (options.opening ? texts.seats : texts.humans)[human]}
        onChange={(human) => set({ human })}
      />
      {options.human === "both" && <a href="#friend">{t.value.app.pages.friend}</a>}
      {options.human !== "both" && <LevelChoice level={options.level} onChange={(level) => set({ level })} />}
      {canBeRated && <Switch label={texts.rated} value={options.isRated} onChange={(isRated) => set({ isRated })} />}
      {options.isRated && <p class="muted">{canBeRated ? t.value.play.ratedNote : texts.cannotBeRated}</p>}
      {hasProof && <p class="muted">{texts.hasProof}</p>}
      {lacksProof && <p class="muted">{texts.lacksProof}</p>}
      <div class="row">
        <Select label={texts.rule} value={options.rule} {...named(rules)} onChange={(rule) => set({ rule })} />
        <Select
          label={texts.board}
          value={options.side}
          options={sides}
          name={(side) => `${side}×${side}`}
          onChange={(side) => set({ side })}
        />
      </div>
      <p class="muted">{ruleNotes[options.rule]}</p>
      <div class="row">
        <Select
          label={texts.opening}
          value={options.opening}
          options={[null, ...possibleOpenings]}
          name={(opening) => (opening ? openings[opening] : texts.noOpening)}
          onChange={(opening) => set({ opening })}
        />
        <Select
          label={texts.clock}
          value={FACTS.timeControls.find(({ base }) => base === options.clock?.base) ?? null}
          options={[null, ...FACTS.timeControls]}
          name={(clock) => (clock ? controlName(t.value, clock) : texts.noClock)}
          onChange={(clock) => set({ clock })}
        />
      </div>
      {options.opening && <p class="muted">{openingNotes[options.opening]}</p>}
      {(sides.length < FACTS.sides.length || possibleOpenings.length < keysOf(openings).length) && (
        <p class="muted">{texts.needsCentre}</p>
      )}
    </Dialog>
  );
}
