import { translated } from "../i18n";
import { FACTS } from "../rules";
import { RATINGS } from "./format";

const en = {
  games: {
    title: "Rating from games",
    none: "No rated game has ended yet.",
    graph: "Your rating after each game",
    tally: (won: number, lost: number, drawn: number) => `${won} won, ${lost} lost, ${drawn} drawn`,
  },
  puzzles: {
    title: "Rating from puzzles",
    none: "No puzzle has counted yet.",
    graph: "Your rating after each puzzle",
    tally: (solved: number, missed: number) => `${solved} solved at the first try, ${missed} missed`,
  },
  provisional: "The question mark goes once the rating has settled.",
  suggested: (level: string) => `Suggested level: ${level}`,
  play: "Play a rated game",
  goOn: "Go on with your rated game",
  open: "Your last rated game is unfinished, and does not count yet.",
  train: "Solve puzzles",
  due: (count: number) => `Try missed puzzles again (${count})`,
  waiting: (count: number) => `Missed puzzles that come back within ${FACTS.forgettingMinutes} minutes: ${count}`,
  about: [
    `The scale is Amoba's own, with Beginner at ${RATINGS.get("beginner") ?? 0}. It cannot be compared with any federation's or site's, and the puzzles' difficulty is an estimate.`,
    "A rated game is against Amoba, with no undo, hint or analysis. If you leave it and begin another, it counts as lost until you finish it.",
    "A puzzle counts at the first try only. A wrong move, a hint or a look at the solution is a miss, and skipping it is not.",
    "Both ratings are kept in this browser only, and are in the backup that My games makes.",
  ],
};

const hu: typeof en = {
  games: {
    title: "Pontszám a játszmákból",
    none: "Még nem ért véget pontszerző játszmád.",
    graph: "A pontszámod az egyes játszmák után",
    tally: (won, lost, drawn) => `${won} győzelem, ${lost} vereség, ${drawn} döntetlen`,
  },
  puzzles: {
    title: "Pontszám a feladványokból",
    none: "Még egy feladvány sem számított bele.",
    graph: "A pontszámod az egyes feladványok után",
    tally: (solved, missed) => `${solved} elsőre megoldva, ${missed} elrontva`,
  },
  provisional: "A kérdőjel eltűnik, amint a pontszámod megállapodik.",
  suggested: (level) => `Ajánlott szint: ${level}`,
  play: "Pontszerző játszma",
  goOn: "A pontszerző játszma folytatása",
  open: "A legutóbbi pontszerző játszmád befejezetlen, ezért még nem számít.",
  train: "Feladványok megoldása",
  due: (count) => `Elrontott feladványok újra (${count})`,
  waiting: (count) => `${FACTS.forgettingMinutes} percen belül visszatérő elrontott feladvány: ${count}`,
  about: [
    `A skála az Amőba sajátja: a Kezdő szint ${RATINGS.get("beginner") ?? 0} pont. Nem vethető össze szövetségek vagy más oldalak pontszámával, a feladványok nehézsége pedig becslés.`,
    "A pontszerző játszma a gép ellen megy, visszavonás, tipp és elemzés nélkül. Ha félbehagyod és újat kezdesz, vereségnek számít, amíg be nem fejezed.",
    "Egy feladvány csak első próbálkozásra számít. A rossz lépés, a tipp és a megoldás megnézése hiba, a kihagyás nem.",
    "Mindkét pontszámot csak ez a böngésző őrzi. A Játszmáim alatt készített biztonsági mentésben is benne vannak.",
  ],
};

export const texts = translated({ en, hu });
