// Takes in values from elsewhere: a backup, or the `localStorage` of version 1. Nothing here is lost to them.

import { type Store, askToPersist, newId, transact } from "./database";
import { orNothing } from "./json";
import { fromVersion1, isEntryKey, readEntry, treeKey, writeEntry } from "./shelf";

const OLD_PREFIX = "amoba/";
export const SETTINGS_PREFIX = "settings/";
export const PROGRESS_KEY = "progress";
/** The solved puzzles of one's own mistakes. Their page merges every key that starts so. */
export const SOLVED_KEY = "survey/solved";

/** If the key holds another revision, both are kept. What cannot be read is kept as it is. */
async function takeEntry(store: Store<"readwrite">, key: string, text: string, sgf?: string): Promise<void> {
  const old = orNothing(() => fromVersion1(text));
  if (old) return takeEntry(store, key, writeEntry(old.entry), old.sgf);
  const revision = readEntry(text)?.revision;
  for (const place of [key, `${key}~${revision ?? newId()}`, `${key}~${newId()}`]) {
    const there = await store.get(place);
    if (there === text || (revision !== undefined && readEntry(there)?.revision === revision)) return;
    if (there !== undefined) continue;
    await store.put(text, place);
    if (sgf !== undefined) await store.put(sgf, treeKey(place));
    return;
  }
}

export async function takeIn(values: Map<string, string>): Promise<void> {
  await transact("readwrite", async (store) => {
    for (const [key, text] of values) {
      if (isEntryKey(key)) await takeEntry(store, key, text, values.get(treeKey(key)));
      else if (key.startsWith(PROGRESS_KEY)) await store.put(text, `${PROGRESS_KEY}/${newId()}`);
      else if (key.startsWith(SOLVED_KEY)) await store.put(text, `${SOLVED_KEY}/${newId()}`);
      else if (key.startsWith(SETTINGS_PREFIX)) await store.put(text, key);
      else if (!key.startsWith(treeKey("")) && (await store.count(key)) === 0) await store.put(text, key);
    }
  });
  askToPersist();
}

/** The old values go only once the database has them. */
export async function migrate(): Promise<void> {
  const all = orNothing(() => Object.entries<string>(localStorage)) ?? [];
  const old = all.filter(([key]) => key.startsWith(OLD_PREFIX));
  if (old.length === 0) return;
  await takeIn(new Map(old.map(([key, text]) => [key.slice(OLD_PREFIX.length), text])));
  // A tab of the old release may have written meanwhile.
  for (const [key, text] of old) if (localStorage.getItem(key) === text) localStorage.removeItem(key);
}
