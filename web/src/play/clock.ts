// A game's clock, as the page shows it. Times are in milliseconds.

import type { Clock, Table } from "../rules";

export const clockOf = (table: Table): Clock | null => JSON.parse(table.clock()) as Clock | null;

export function formatTime(millis: number): string {
  const seconds = Math.ceil(millis / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
