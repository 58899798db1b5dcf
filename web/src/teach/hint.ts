// A hint that gives more away at each press: the idea, its stones, the move.

import type { Mark } from "../board/scene";
import { language, t } from "../i18n";
import type { HintView, Idea } from "../rules";

const en = { again: "Ask again to see where.", stones: "Look at the ringed stones." };

const hu: Record<Idea | keyof typeof en, string> = {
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
  again: "Kérj még egy tippet, és megmutatom, hol.",
  stones: "Nézd a bekarikázott köveket.",
};

export function hintText({ idea, english, stones, at }: HintView): string {
  const texts = { en: { ...en, idea: english }, hu: { ...hu, idea: hu[idea] } }[language.current.value];
  return `${texts.idea} ${at ? t.value.play.hintIs(at) : stones.length > 0 ? texts.stones : texts.again}`;
}

export function hintMarks(hint: HintView | null): Mark[] {
  const stones = (hint?.stones ?? []).map((at): Mark => ({ at, kind: "clue" }));
  return hint?.at ? [...stones, { at: hint.at, kind: "hint" }] : stones;
}
