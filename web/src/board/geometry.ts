// Where a point is drawn. A cell is one unit wide, and a1 is at the bottom left.

import { type Color, type Point, imageOf, turnBack } from "../rules";

export interface Size {
  width: number;
  height: number;
  /** The engine's `Symmetry` that it is drawn in. */
  turn?: number;
}

/** Counted from the top left. */
export interface Cell {
  column: number;
  row: number;
}

export function pointAt({ column, row }: Cell, { width, height, turn }: Size): Point {
  const seen = `${String.fromCharCode(97 + column)}${height - row}`;
  return turn ? imageOf(seen, turnBack(turn), width, height) : seen;
}

export function cellOf(point: Point, { width, height, turn }: Size): Cell {
  const seen = turn ? imageOf(point, turn, width, height) : point;
  return { column: seen.charCodeAt(0) - 97, row: height - Number(seen.slice(1)) };
}

export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export const opposite = (color: Color): Color => (color === "black" ? "white" : "black");

/** The room for the coordinates, beyond the outer cells. */
export const MARGIN = 0.55;
