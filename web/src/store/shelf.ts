// The games and analyses that the browser keeps. Each is a small entry, and a tree under a key of its own.

import type { Color, Human, TimeControl } from "../rules";
import { transact, under } from "./database";
import { isRecord, orNothing, unwrap } from "./json";

const VERSION = 2;

/** In the stored title of an analysis. */
export const BETWEEN_PLAYERS = " – ";

const SHELVES = ["game", "analysis"] as const;
export type Shelf = (typeof SHELVES)[number];

export interface GameFacts {
  /** The stones that people have, after any swap. */
  human: Human;
  /** A colour is the winner's. */
  result: Color | "draw" | "unfinished";
  clock: TimeControl | null;
  isRated: boolean;
}

export interface Entry {
  /** Of the user's last change, as is `revision`. */
  time: number;
  revision: string;
  /** It changes whenever the tree does. */
  tree: string;
  /** For the list. Older entries of games have no `game`. */
  summary: { rule: string; moves: number; title: string; game?: GameFacts };
  /** What the binding wrote beside the tree. It has its own version. */
  state: string;
  clock?: unknown;
  isFinished?: boolean;
  /** The key of the game that an analysis is of. */
  source?: string;
}

export interface Shelved {
  key: string;
  /** None if it cannot be read. */
  entry: Entry | undefined;
}

export const isEntryKey = (key: string): boolean => SHELVES.some((shelf) => key.startsWith(`${shelf}/`));
export const treeKey = (key: string): string => `tree/${key}`;
export const lastKey = (shelf: Shelf): string => `last/${shelf}`;

export const writeEntry = (entry: Entry): string => JSON.stringify({ version: VERSION, ...entry });

function checked(fields: Record<string, unknown>): Entry {
  const { rule, moves, title } = isRecord(fields.summary) ? fields.summary : {};
  const hasTexts = [rule, title, fields.state, fields.revision, fields.tree].every((it) => typeof it === "string");
  const hasTime = typeof fields.time === "number" && !isNaN(new Date(fields.time).getTime());
  if (!hasTexts || !hasTime || typeof moves !== "number") throw new Error("a field is missing");
  return fields as unknown as Entry;
}

export const parseEntry = (text: string): Entry => checked(unwrap(text, VERSION));

export const readEntry = (text: string | undefined): Entry | undefined => orNothing(() => parseEntry(text ?? ""));

/** Version 1 had the tree within the state, and called the two its body. */
export function fromVersion1(text: string): { entry: Entry; sgf: string } {
  const { time, summary, clock, body } = unwrap(text, 1);
  const { sgf, ...state } = unwrap(String(body), 1);
  if (typeof sgf !== "string") throw new Error("a field is missing");
  const revision = String(time);
  return { entry: checked({ time, revision, tree: revision, summary, state: JSON.stringify(state), clock }), sgf };
}

/** The newest first. */
export async function list(shelf: Shelf): Promise<Shelved[]> {
  const texts = await transact("readonly", (store) => under(store, `${shelf}/`));
  const all = [...texts].map(([key, text]) => ({ key, entry: readEntry(text) }));
  return all.sort((a, b) => (b.entry?.time ?? 0) - (a.entry?.time ?? 0));
}

/** An entry's text and its tree, unless it has been deleted. */
export async function load(key: string): Promise<{ text: string; sgf: string } | undefined> {
  const [text, sgf = ""] = await transact("readonly", (store) =>
    Promise.all([store.get(key), store.get(treeKey(key))]),
  );
  return text === undefined ? undefined : { text, sgf };
}

export async function discard(key: string): Promise<void> {
  await transact("readwrite", (store) => Promise.all([store.delete(key), store.delete(treeKey(key))]));
}
