// Where a point is drawn. A cell is one unit wide, and a1 is at the bottom left.

import type { Color, Point } from "../rules";

export interface Size {
  width: number;
  height: number;
}

/** Counted from the top left. */
export interface Cell {
  column: number;
  row: number;
}

export const letter = (column: number): string => String.fromCharCode(97 + column);

export const pointAt = ({ column, row }: Cell, size: Size): Point => `${letter(column)}${size.height - row}`;

export const cellOf = (point: Point, size: Size): Cell => ({
  column: point.charCodeAt(0) - 97,
  row: size.height - Number(point.slice(1)),
});

export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export const opposite = (color: Color): Color => (color === "black" ? "white" : "black");

/** The room for the coordinates, beyond the outer cells. */
export const MARGIN = 0.55;
