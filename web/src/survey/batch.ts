// The games that are reviewed together: where they come from, and how they are kept.

import type { GameFile } from "../analyse/files";
import { build, listGames } from "../play/game";
import { call } from "../reader/client";
import type { Member } from "../reader/messages";
import { FACTS, type Rule } from "../rules";
import { put, transact } from "../store/database";
import { flushDesks } from "../store/desk";
import { isRecord, orNothing, unwrap } from "../store/json";
import { ruleInHand } from "../store/settings";
import { load, parseEntry } from "../store/shelf";

const VERSION = 1;
export const BATCH_KEY = "survey/games";
/** So many take hours already. */
export const MOST_GAMES = 1000;

export interface Batch {
  /** None for My games. Pasted text has an empty name. */
  file: string | null;
  player: string;
  /** For the games that state none. */
  rule: Rule;
  games: Member[];
}

export async function fromFile({ handle, source }: GameFile, player: string): Promise<Batch> {
  const games = await call("takeGames", handle, player, MOST_GAMES);
  return { file: source.name, player: player.trim(), rule: ruleInHand.current.peek(), games };
}

function played({ text, sgf }: { text: string; sgf: string }): Omit<Member, "number"> {
  const table = build(sgf, parseEntry(text));
  const [study, { sides }] = [table.study(), table.view()];
  const member = { sgf: study.sgf(), sides };
  for (const it of [study, table]) it.free();
  return member;
}

/** The newest that are over. Against Amoba, only the user's moves count. */
export async function fromMyGames(): Promise<Batch> {
  await flushDesks();
  const finished = (await listGames()).filter(({ entry }) => entry?.isFinished).slice(0, MOST_GAMES);
  const games: Member[] = [];
  for (const { key } of finished) {
    const stored = await load(key);
    if (stored) games.push({ number: games.length + 1, sgf: null, sides: [], ...orNothing(() => played(stored)) });
  }
  return { file: null, player: "", rule: ruleInHand.current.peek(), games };
}

const isMember = (it: unknown): it is Member =>
  isRecord(it) &&
  typeof it.number === "number" &&
  (it.sgf === null || typeof it.sgf === "string") &&
  Array.isArray(it.sides) &&
  it.sides.every((side) => side === "black" || side === "white");

export async function loadBatch(): Promise<Batch | null> {
  const text = await transact("readonly", (store) => store.get(BATCH_KEY));
  if (text === undefined) return null;
  const { file, player, rule, games } = unwrap(text, VERSION);
  const hasTexts =
    [file ?? "", player].every((it) => typeof it === "string") && FACTS.rules.some(([it]) => it === rule);
  if (!hasTexts || !Array.isArray(games) || !games.every(isMember)) throw new Error("a field is missing");
  return { file, player, rule, games } as Batch;
}

export const saveBatch = (batch: Batch): void => put(BATCH_KEY, JSON.stringify({ version: VERSION, ...batch }));
