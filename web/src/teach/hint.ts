// A hint that gives more away at each press: the idea, its stones, the move.

import type { Mark } from "../board/scene";
import { language, t } from "../i18n";
import type { HintView, Idea } from "../rules";

const en: Record<Idea | "again" | "stones", string> = {
  five: "You can make five.",
  block: "Your opponent has a four. Stop it.",
  defend: "Spoil your opponent's threat.",
  openFour: "Make a four that is open at both ends.",
  doubleFour: "Make two fours with one stone.",
  trap: "Make a four that Black may not block.",
  fourThree: "Make a four and an open three with one stone.",
  four: "Start with a four.",
  doubleThree: "Make two open threes with one stone.",
  three: "Make an open three.",
  quiet: "Make a quiet move that prepares a threat.",
  develop: "Make a quiet move that gains room.",
  again: "Ask again to see where.",
  stones: "Look at the ringed stones.",
};

const hu: typeof en = {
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

export function hintText({ idea, stones, at }: HintView): string {
  const texts = { en, hu }[language.current.value];
  return `${texts[idea]} ${at ? t.value.play.hintIs(at) : stones.length > 0 ? texts.stones : texts.again}`;
}

export function hintMarks(hint: HintView | null): Mark[] {
  const stones = (hint?.stones ?? []).map((at): Mark => ({ at, kind: "clue" }));
  return hint?.at ? [...stones, { at: hint.at, kind: "hint" }] : stones;
}
