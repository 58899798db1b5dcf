// The shipped proofs and books. Each is fetched when a game first needs it, and then kept for use offline.
// Oracle waits for its proof, but Amoba can do without a book.

import { computed, effect, signal } from "@preact/signals";
import freestyle15 from "../../../books/freestyle15.proof?url";
import renju from "../../../books/renju15.db?url";
import standard15 from "../../../books/standard15.proof?url";
import swap2 from "../../../books/swap2-standard15.db?url";
import { page } from "../app/route";
import type { ShippedBook, ShippedProof } from "../rules";
import { view } from "./game";

type Name = ShippedBook | ShippedProof;
type State = Uint8Array | "loading" | "late" | "failed";

const URLS = { freestyle15, standard15, renju, swap2 };
/** After this, a step is searched while the book is still on its way. */
const PATIENCE_MILLIS = 3000;

/** Other sites may share the origin. Unlike the service worker's cache, it outlasts a build. */
const CACHE = `amoba-proofs ${new URL("./", location.href).pathname}`;

const wanted = computed(() => view.value.wantedProof ?? view.value.wantedBook);
export const states = signal<Partial<Record<Name, State>>>({});

/** What the next step comes from beside the engine. It is `null` while that is waited for. */
export const file = computed(() => {
  const state = wanted.value && (states.value[wanted.value] ?? "loading");
  if (state instanceof Uint8Array) return state;
  return view.value.wantedProof || state === "loading" ? null : undefined;
});

const note = (name: Name, state: State): void => void (states.value = { ...states.peek(), [name]: state });

/** Play goes on without a cache, which a browser may lack or refuse. */
async function inCache<T>(work: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await work(await caches.open(CACHE));
  } catch {
    return undefined;
  }
}

async function bytesOf(url: string): Promise<Uint8Array> {
  const kept = await inCache((cache) => cache.match(url));
  const response = kept ?? (await fetch(url, { cache: "no-cache" }));
  if (!response.ok) throw new Error(response.statusText);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!kept) await inCache((cache) => cache.put(url, new Response(bytes)));
  return bytes;
}

export function fetchFile(name: Name): void {
  note(name, "loading");
  setTimeout(() => states.peek()[name] === "loading" && note(name, "late"), PATIENCE_MILLIS);
  bytesOf(URLS[name]).then(
    (bytes) => note(name, bytes),
    () => note(name, "failed"),
  );
}

/** For what has come in the file's place, such as a hotel's login page. */
export function discardFile(): void {
  const name = wanted.peek();
  if (name) void inCache((cache) => cache.delete(URLS[name])).then(() => note(name, "failed"));
}

effect(() => {
  const name = wanted.value;
  if (page.value === "play" && name && !states.value[name]) fetchFile(name);
});

addEventListener("online", () => {
  states.value = Object.fromEntries(Object.entries(states.value).filter(([, state]) => state !== "failed"));
});
