// A go at a puzzle in Hungarian. The English is in `study/src/puzzles/words.rs`.

import { type AttemptView, FACTS, type Point } from "../rules";

const ADVICE = {
  fours: "Rakj négyest négyes után, amíg az egyiket már nem lehet kivédeni.",
  threats: "Használj hármasokat és négyeseket. Csak négyesekkel nem megy.",
  defence: "Az ellenfél négyesek sorával fenyeget. Keresd meg az egyetlen védést.",
};
const STARTERS = ["Keresd meg, hol lesz öt köved egy vonalban.", "Rakj kivédhetetlen négyest, aztán ötöt."];
const GONE = {
  fours: "Négyesekkel már nem nyersz.",
  threats: "Hármasokkal és négyesekkel már nem nyersz.",
  defence: "",
};

export const answers = (who: string, at: Point) => `${who} válasza: ${at}.`;

export function comment({ puzzle, board, stage, hasTrapped }: AttemptView, opponent: string): string {
  const at = board.steps[board.ply - 1]?.at ?? "";
  const [answer, gone] = [answers(opponent, at), GONE[puzzle.kind]];
  const advice = (puzzle.grade === "starter" ? STARTERS[puzzle.length - 1] : undefined) ?? ADVICE[puzzle.kind];
  const proof = hasTrapped ? "Fekete nem zárhat: az a pont tiltott." : "Minden más lépés veszít.";
  if (stage.kind === "win") return `${opponent} kényszerítve nyer: ${stage.line}.`;
  return {
    open: board.ply > 0 ? answer : advice,
    five: `${opponent} kirakja az ötöt: ${at}. ${gone}`,
    freeMove: `${puzzle.kind === "fours" ? `Ez nem négyes, így ${opponent} szabadon léphet: ${at}.` : answer} ${gone}`,
    block: `${opponent} lezárja: ${at}. ${gone}`,
    blockWithFour: `${opponent} négyessel zár: ${at}. ${gone}`,
    unproved: `${opponent} válasza ${at}, és utána a gép nem talál kényszerítő nyerést.`,
    solved: puzzle.isSolved
      ? proof
      : `Segítséget kaptál. Akkor számít, ha legalább ${FACTS.forgettingMinutes} perc múlva egyedül is megoldod.`,
    judging: "",
    revealed: "",
  }[stage.kind];
}
