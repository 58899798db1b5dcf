// A game's clock, as the page offers and shows it. Times are in milliseconds.

import type { Color, Table, TimeControl } from "../rules";

export interface Clock {
  left: Record<Color, number>;
}

export const clockOf = (table: Table): Clock | null => JSON.parse(table.clock()) as Clock | null;

const control = (minutes: number, seconds: number): TimeControl => ({
  base: minutes * 60_000,
  increment: seconds * 1000,
});

export const TIME_CONTROLS = [control(1, 0), control(3, 2), control(5, 3), control(10, 5), control(30, 10)];

export function formatTime(millis: number): string {
  const seconds = Math.ceil(millis / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
