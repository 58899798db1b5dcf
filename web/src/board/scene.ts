// What a board shows.

import type { Texts } from "../i18n/en";
import type { BoardView, Color, Point, Stone } from "../rules";
import { type Size, opposite } from "./geometry";

/** Among all the moves, one with less of a chance gets a dot, so that the others stand out. */
export const POOR_PERCENT = 2;

export interface Mark {
  at: Point;
  /** Each kind has its words for a screen reader, and its look in board.css. */
  kind: keyof Texts["board"]["marks"];
  text?: string;
  /** Of a ghost. */
  color?: Color;
}

export interface Scene extends Size {
  stones: Stone[];
  marks: Mark[];
  /** The winning line. */
  five?: Point[];
  /** The side of a central square to play in. */
  zone?: number | null;
}

/** Stones after the step `numberedFrom` get numbers: from 1, or the game's own if that is 0. */
export function sceneOf(view: BoardView, numberedFrom: number | null, extra: Mark[] = []): Scene {
  const played = view.steps.slice(0, view.ply);
  const numbered = numberedFrom === null ? [] : played.slice(numberedFrom);
  const offset = numberedFrom ? (played[numberedFrom - 1]?.number ?? 0) : 0;
  const { width, height, stones } = view.position;
  const taken = new Set(stones.map((stone) => stone.at));
  // A record may take a stone away again, and play there once more.
  const numbers = new Map(numbered.flatMap(({ at, number }) => (at && taken.has(at) ? [[at, number - offset]] : [])));
  const last = played.findLast((step) => !step.isEndMark)?.at;
  const marks: Mark[] = [
    ...view.forbidden.map((at): Mark => ({ at, kind: "forbidden" })),
    ...[...numbers].map(([at, number]): Mark => ({ at, kind: "label", text: String(number) })),
    ...(last ? [{ at: last, kind: "last" } as const] : []),
    ...extra,
  ];
  return { width, height, stones, marks, five: view.ending?.line ?? [] };
}

/** A line of play as faint, numbered stones. */
export function ghostsOf(moves: Point[], first: Color): Mark[] {
  return moves.map((at, index) => ({
    at,
    kind: "ghost",
    text: String(index + 1),
    color: index % 2 === 0 ? first : opposite(first),
  }));
}
