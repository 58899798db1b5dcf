// Where a point is drawn. A cell is one unit wide, and a1 is at the bottom left.

import { type Color, type Point, drawnAt, placeOf } from "../rules";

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

export const pointAt = ({ column, row }: Cell, { width, height, turn = 0 }: Size): Point =>
  drawnAt(column, row, turn, width, height);

export function cellOf(point: Point, { width, height, turn = 0 }: Size): Cell {
  const [column = 0, row = 0] = placeOf(point, turn, width, height);
  return { column, row };
}

export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export const opposite = (color: Color): Color => (color === "black" ? "white" : "black");

/** The room for the coordinates, beyond the outer cells. */
export const MARGIN = 0.55;
