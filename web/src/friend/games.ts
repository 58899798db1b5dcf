// The games with friends. Each state has a key of its own, so that no tab or backup can put an older one in its place.

import { signal } from "@preact/signals";
import { query } from "../app/route";
import { Friend, type FriendView, type Point, type Rule, type Study, glanceAt } from "../rules";
import { type Store, askToPersist, complainOfStorage, newId, transact, under } from "../store/database";
import { orNothing } from "../store/json";
import { recall, remember } from "../store/tab";
import { complain, launch } from "../ui/notices";

const PREFIX = "friend/";
const prefixOf = (id: string): string => `${PREFIX}${id}/`;
/** The keys of one game sort by age. */
const keyOf = ({ id, turns }: FriendView): string => prefixOf(id) + String(turns).padStart(3, "0");

let game: Friend | undefined;
export const view = signal<FriendView | null>(null);
export const games = signal<FriendView[]>([]);

async function list(): Promise<void> {
  const all = await transact("readonly", (store) => under(store, PREFIX)).catch(complainOfStorage);
  const views = [...(all?.values() ?? [])].flatMap((text) => orNothing(() => glanceAt(Friend.parse(text))) ?? []);
  games.value = [...new Map(views.map((other) => [other.id, other])).values()];
}

function show(next: Friend | undefined): void {
  if (next !== game) game?.free();
  game = next;
  view.value = game?.view() ?? null;
  remember("friend", view.value?.id);
}

const statesOf = (id: string): Promise<Map<string, string>> =>
  transact("readonly", (store) => under(store, prefixOf(id)));

/** Shows a game as far as it is known here, and stores it. It throws if what is stored contradicts it. */
async function keep(next: Friend): Promise<void> {
  const known = (await statesOf(next.view().id).catch(complainOfStorage)) ?? new Map<string, string>();
  for (const text of known.values()) next.catchUp(text);
  const [key, text] = [keyOf(next.view()), next.write()];
  const write = async (store: Store<"readwrite">) => {
    for (const old of known.keys()) await store.delete(old);
    await store.put(text, key);
  };
  if (next.view().turns > 0) await transact("readwrite", write).then(askToPersist, complainOfStorage);
  show(next);
  await list();
}

export async function open(id: string): Promise<void> {
  const latest = [...(await statesOf(id)).values()].at(-1);
  show(latest === undefined ? undefined : Friend.parse(latest));
}

export const start = (rule: Rule, side: number): void => show(Friend.start(newId(), rule, side));
export const leave = (): void => show(undefined);

export async function discard(id: string): Promise<void> {
  await transact("readwrite", async (store) => {
    for (const key of (await under(store, prefixOf(id))).keys()) await store.delete(key);
  });
  if (view.value?.id === id) leave();
  await list();
}

function takeTurn(turn: (copy: Friend) => void): void {
  launch("move", async () => {
    if (!game) return;
    const copy = Friend.parse(game.write());
    turn(copy);
    await keep(copy);
  });
}

export const play = (point: Point): void => takeTurn((copy) => copy.play(point));
export const resign = (): void => takeTurn((copy) => copy.resign());
export const asStudy = (): [Study, string] => [(game as Friend).study(), prefixOf(view.value?.id ?? "")];

async function receive(): Promise<void> {
  const link = query.peek();
  if (link?.page !== "friend") return;
  query.value = null;
  try {
    await keep(Friend.fromLink(link.text));
  } catch (error) {
    complain("link", error);
  }
}

const last = recall("friend");
if (typeof last === "string") await open(last).catch((error: unknown) => complain("stored", error, "stored"));
await Promise.all([list(), receive()]);
query.subscribe(() => void receive());
