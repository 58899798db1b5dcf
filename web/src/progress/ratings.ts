// Keeps what the ratings are made of. Each event has a key of its own and never changes, so no tab or backup can undo one.

import { signal } from "@preact/signals";
import { Ratings } from "../rules";
import { askToPersist, complainOfStorage, newId, putAll, transact, under } from "../store/database";
import { enlist } from "../store/desk";
import { recall, remember } from "../store/tab";
import { guard } from "../ui/notices";

const PREFIX = "rating/";

export const log = Ratings.empty();
export const ratings = signal(log.view(Date.now()));

/** Missed puzzles fall due as time passes. */
export const refreshRatings = (): void => void (ratings.value = log.view(Date.now()));

function add(texts: Iterable<string>): void {
  for (const text of texts) guard("rating", () => log.add(text), "rating");
  refreshRatings();
}

/** What the database has not taken yet. It outlasts a reload, and is in a backup. */
const unsaved = new Map(recall("ratings") as [string, string][] | undefined);

async function flush(): Promise<[string, string][]> {
  const events = [...unsaved];
  if (events.length === 0) return [];
  remember("ratings", events);
  try {
    await putAll(events);
    for (const [key] of events) unsaved.delete(key);
    remember("ratings", [...unsaved]);
    askToPersist();
  } catch (error) {
    complainOfStorage(error);
  }
  return [...unsaved];
}

const otherTabs = new BroadcastChannel("amoba/ratings");
otherTabs.onmessage = ({ data }: MessageEvent<string>) => add([data]);

const stored = await transact("readonly", (store) => under(store, PREFIX)).catch(complainOfStorage);
add([...(stored?.values() ?? []), ...unsaved.values()]);
enlist({ flush });
void flush();

/** Stores what the log has just noted, if anything. */
export function keep(event: string | undefined): void {
  if (event === undefined) return;
  unsaved.set(PREFIX + newId(), event);
  void flush();
  otherTabs.postMessage(event);
  refreshRatings();
}
