// Keeps the solved puzzles. Each tab writes under a key of its own, and a new one gathers them all.

import type { Trainer } from "../rules";
import { type Store, askToPersist, complainOfStorage, newId, put, transact, under } from "../store/database";
import { PROGRESS_KEY } from "../store/intake";
import { orNothing } from "../store/json";
import { guard } from "../ui/notices";

const ownKey = `${PROGRESS_KEY}/${newId()}`;
const otherTabs = new BroadcastChannel("amoba/progress");

/** In seconds since 1970, by which help with a puzzle is dated. */
export const now = (): number => Date.now() / 1000;

const merge = (trainer: Trainer, text: string): boolean =>
  guard("progress", () => trainer.mergeProgress(text), "progress");

const ASIDE = "/unreadable/";

/**
 * Joins `stored` with what the trainer has, under one key. What cannot be read is set aside with one complaint,
 * where a later release will find it.
 */
export async function gather(
  trainer: Trainer,
  store: Store<"readwrite">,
  stored: Map<string, string>,
  key: string,
): Promise<void> {
  const quietly = (text: string) => orNothing(() => (trainer.mergeProgress(text), true));
  const unreadable = [...stored].filter(([old, text]) => !(old.includes(ASIDE) ? quietly(text) : merge(trainer, text)));
  // The trainer may be freed during a wait.
  const joined = trainer.writeProgress();
  for (const old of stored.keys()) await store.delete(old);
  for (const text of new Set(unreadable.map(([, text]) => text))) await store.put(text, key + ASIDE + newId());
  await store.put(joined, key);
}

/** `onNews` hears of progress that is made in other tabs. */
export async function loadProgress(trainer: Trainer, onNews: () => void): Promise<void> {
  await transact("readwrite", async (store) => {
    const stored = await under(store, `${PROGRESS_KEY}/`);
    if (stored.size > 0) await gather(trainer, store, stored, ownKey);
  }).catch(complainOfStorage);
  otherTabs.onmessage = ({ data }: MessageEvent<string>) => {
    if (merge(trainer, data)) onNews();
  };
}

export function saveProgress(trainer: Trainer): void {
  const text = trainer.writeProgress();
  put(ownKey, text);
  otherTabs.postMessage(text);
  askToPersist();
}
