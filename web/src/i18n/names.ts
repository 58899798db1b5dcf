// Names that are stored in English.

import { FACTS, type GameResult, type LevelName, type TimeControl } from "../rules";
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

export const resultSign = (result: GameResult | null): string =>
  result ? { black: "1–0", white: "0–1", draw: "½–½" }[result] : "";

export const controlName = (t: Texts, { base, increment }: TimeControl): string =>
  t.newGame.control(base / 60_000, increment / 1000);

export function playerName(t: Texts, name: string): string {
  const ours = FACTS.players.find(([stored]) => stored === name);
  return !ours ? name : ours[1] ? `${t.app.name} ${levelName(t, ours[1])}` : t.play.player;
}

export const wdl = ({ wins, draws, losses }: Record<"wins" | "draws" | "losses", number>): string =>
  `+${wins} =${draws} −${losses}`;
