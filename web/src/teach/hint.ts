// A hint that gives more away at each press: the idea, its stones, the move.

import type { Mark } from "../board/scene";
import { language, t } from "../i18n";
import type { HintView, Idea } from "../rules";

const hu: Record<Idea, string> = {
  five: "Ki tudod rakni az ötöt.",
  block: "Az ellenfélnek négyese van. Állítsd meg!",
  defend: "Rontsd el az ellenfél fenyegetését.",
  openFour: "Rakj mindkét végén nyitott négyest.",
  doubleFour: "Rakj egy lépéssel két négyest.",
  trap: "Rakj olyan négyest, amelyet Fekete nem zárhat le.",
  fourThree: "Rakj egy lépéssel négyest és nyílt hármast.",
  four: "Kezdj egy négyessel.",
  doubleThree: "Rakj egy lépéssel két nyílt hármast.",
  three: "Rakj nyílt hármast.",
  quiet: "Készíts elő fenyegetést egy csendes lépéssel.",
  develop: "Nyerj teret egy csendes lépéssel.",
};

export function hintText({ idea, english, stones, at }: HintView): string {
  const next = stones.length > 0 ? "Nézd a bekarikázott köveket." : "Kérj még egy tippet, és megmutatom, hol.";
  return { en: english, hu: `${hu[idea]} ${at ? t.value.play.hintIs(at) : next}` }[language.current.value];
}

export function hintMarks(hint: HintView | null): Mark[] {
  const stones = (hint?.stones ?? []).map((at): Mark => ({ at, kind: "clue" }));
  return hint?.at ? [...stones, { at: hint.at, kind: "hint" }] : stones;
}
