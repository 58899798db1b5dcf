// When an entry may change. This is the one place that writes one.
//
// Only the user's own change makes an entry, dates it or removes it. All else, such as the place in a tree, the
// clock or Amoba's reply, is written only into the very revision that was read. No change overwrites a finished
// game or another tab's work: it makes a new entry.

import { type Store, newId } from "./database";
import { type Entry, type Shelf, lastKey, readEntry, treeKey, writeEntry } from "./shelf";

/** Ties the work in a tab to its entry. */
export interface Slip {
  shelf: Shelf;
  key: string;
  /** The revision that this tab last read or wrote, if there is an entry. */
  base: string | null;
  /** The user's changes since then, the oldest first. */
  pending: string[];
}

export const newSlip = (shelf: Shelf): Slip => ({ shelf, key: `${shelf}/${newId()}`, base: null, pending: [] });

/** Notes that this revision, if it is one of the slip's, has been stored. */
export function settle(slip: Slip, revision: string | undefined): void {
  const place = slip.pending.indexOf(revision ?? "");
  if (place >= 0) [slip.base, slip.pending] = [revision ?? null, slip.pending.slice(place + 1)];
}

/** With no `sgf` the work is blank, and needs no entry. */
export async function file(store: Store<"readwrite">, slip: Slip, entry: Entry, sgf: string | null): Promise<void> {
  const text = await store.get(slip.key);
  const stored = readEntry(text);
  const isChange = slip.pending.includes(entry.revision);
  const isOurs = stored?.revision === slip.base && !stored.isFinished;
  if (sgf === null) {
    if (isChange && isOurs) await Promise.all([store.delete(slip.key), store.delete(treeKey(slip.key))]);
    return;
  }
  if (!isOurs && !isChange) return;
  if (!isOurs && text !== undefined) slip.key = newSlip(slip.shelf).key;
  await store.put(writeEntry(entry), slip.key);
  if (!isOurs || stored.tree !== entry.tree) await store.put(sgf, treeKey(slip.key));
  if (isChange) await store.put(slip.key, lastKey(slip.shelf));
}
