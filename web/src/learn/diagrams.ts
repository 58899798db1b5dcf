// Parts of a board: X is black, O white, * a point to play and ! a forbidden one. A # is a black stone of a five.

import { pointAt } from "../board/geometry";
import type { Scene } from "../board/scene";

const DIAGRAMS = {
  five: ["......#..", "...O.#O..", "...O#X...", "...#OO...", "..#.O....", "........."],
  four: [".........", ".........", "....O....", ".OXXXX*..", "...O.O...", "........."],
  openFour: [".........", ".........", "....O....", ".*XXXX*..", "...O.O...", "........."],
  three: [".........", "..*XXX*..", ".........", ".........", "..*XX*X*.", "........."],
  fourThree: [".........", ".....X...", ".....X...", ".OXXX*...", ".........", "........."],
  threeThree: [".........", ".....X...", ".....X...", "...XX*...", ".........", "........."],
  overline: [".........", ".........", "....O....", ".XXXXXX..", "...O.O...", "........."],
  renju: [".........", ".....X...", ".....X...", "...XX!...", ".........", "........."],
  caro: [".........", ".........", "....O....", ".OXXXXXO.", "...O.....", "........."],
};

export type DiagramName = keyof typeof DIAGRAMS;

export function diagram(name: DiagramName): Scene {
  const rows = DIAGRAMS[name];
  const size = { width: rows[0]?.length ?? 0, height: rows.length };
  const cells = rows.flatMap((text, row) =>
    Array.from(text, (sign, column) => ({ sign, at: pointAt({ column, row }, size) })),
  );
  const having = (signs: string) => cells.filter(({ sign }) => signs.includes(sign));
  return {
    ...size,
    stones: having("XO#").map(({ at, sign }) => ({ at, color: sign === "O" ? "white" : "black" })),
    marks: having("*!").map(({ at, sign }) => ({ at, kind: sign === "*" ? "hint" : "forbidden" })),
    five: having("#").map(({ at }) => at),
  };
}
