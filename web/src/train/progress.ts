// Keeps the solved puzzles. Each tab writes under a key of its own, and a new one gathers them all.

import type { Trainer } from "../rules";
import { type Store, askToPersist, complainOfStorage, newId, put, transact, under } from "../store/database";
import { guard } from "../ui/notices";

const ownKey = `progress/${newId()}`;
const otherTabs = new BroadcastChannel("amoba/progress");

const merge = (trainer: Trainer, text: string): boolean =>
  guard("progress", () => trainer.mergeProgress(text), "progress");

/** What cannot be read is set aside. */
async function gather(trainer: Trainer, store: Store<"readwrite">): Promise<void> {
  const all = [...(await under(store, "progress/"))];
  const unreadable = all.filter(([, text]) => !merge(trainer, text));
  if (all.length < 2 && unreadable.length === 0) return;
  for (const [key, text] of unreadable) await store.put(text, `unreadable/${key}`);
  for (const [key] of all) await store.delete(key);
  await store.put(trainer.writeProgress(), ownKey);
}

/** `onNews` hears of progress that is made in other tabs. */
export async function loadProgress(trainer: Trainer, onNews: () => void): Promise<void> {
  await transact("readwrite", (store) => gather(trainer, store)).catch(complainOfStorage);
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
