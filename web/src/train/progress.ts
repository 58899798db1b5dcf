// Keeps the solved puzzles. Each tab writes under a key of its own, and a new one gathers them all.

import type { Trainer } from "../rules";
import { type Store, askToPersist, complainOfStorage, newId, put, transact, under } from "../store/database";
import { guard } from "../ui/notices";

const ownKey = `progress/${newId()}`;
const otherTabs = new BroadcastChannel("amoba/progress");

const merge = (trainer: Trainer, text: string): boolean =>
  guard("progress", () => trainer.mergeProgress(text), "progress");

/** Joins `stored` with what the trainer has, under one key. What cannot be read is set aside. */
export async function gather(
  trainer: Trainer,
  store: Store<"readwrite">,
  stored: Map<string, string>,
  key: string,
): Promise<void> {
  const unreadable = [...stored].filter(([, text]) => !merge(trainer, text));
  // The trainer may be freed during a wait.
  const joined = trainer.writeProgress();
  for (const [old, text] of unreadable) await store.put(text, `unreadable/${old}/${newId()}`);
  for (const old of stored.keys()) await store.delete(old);
  await store.put(joined, key);
}

/** `onNews` hears of progress that is made in other tabs. */
export async function loadProgress(trainer: Trainer, onNews: () => void): Promise<void> {
  await transact("readwrite", async (store) => {
    const stored = await under(store, "progress/");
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
