// Names that are stored in English.

import type { LevelName, TimeControl } from "../rules";
import type { Texts } from "./en";

/** A stored name need not be one of today's. */
export const nameIn = (names: Record<string, string>, key: string): string =>
  new Map(Object.entries(names)).get(key) ?? key;

/** As in "club2". The first step under a name has no number. */
export function levelParts(level: string): { name: LevelName; number: string } {
  const name = level.replace(/\d+$/, "") as LevelName;
  return { name, number: level.slice(name.length) };
}

export function levelName(t: Texts, level: string): string {
  const { name, number } = levelParts(level);
  return `${nameIn(t.levels, name)} ${number}`.trim();
}

export const controlName = (t: Texts, { base, increment }: TimeControl): string =>
  t.newGame.control(base / 60_000, increment / 1000);

/** A game played here has "Player" and such as "Amoba Club 2" in its record. */
export function playerName(t: Texts, name: string): string {
  const level = /^Amoba ([A-Z][a-z]+( \d)?)$/.exec(name)?.[1]?.toLowerCase().replace(" ", "");
  if (level && Object.hasOwn(t.levels, levelParts(level).name)) return `${t.app.name} ${levelName(t, level)}`;
  return name === "Player" ? t.play.player : name;
}
