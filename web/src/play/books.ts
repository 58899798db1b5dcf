// The shipped books. Each is fetched when a game first has its opening rule. Amoba can do without.

import { computed, effect, signal } from "@preact/signals";
import renju from "../../../books/renju15.db?url";
import swap2 from "../../../books/swap2-standard15.db?url";
import { page } from "../app/route";
import type { ShippedBook } from "../rules";
import { view } from "./game";
import { bytesOf, discard } from "./shipped";

const URLS = { renju, swap2 };
/** After this, a step is searched while the book is still on its way. */
const PATIENCE_MILLIS = 3000;

const books = signal<Partial<Record<ShippedBook, Uint8Array | "loading" | "late" | "failed">>>({});

/** What the opening's next step may come from. It is `null` while that is worth waiting for. */
export const book = computed(() => {
  const name = view.value.wantedBook;
  const state = name && (books.value[name] ?? "loading");
  return state instanceof Uint8Array ? state : state === "loading" ? null : undefined;
});

const note = (name: ShippedBook, state: Uint8Array | "loading" | "late" | "failed"): void =>
  void (books.value = { ...books.peek(), [name]: state });

function fetchBook(name: ShippedBook): void {
  note(name, "loading");
  setTimeout(() => books.peek()[name] === "loading" && note(name, "late"), PATIENCE_MILLIS);
  bytesOf(URLS[name]).then(
    (bytes) => note(name, bytes),
    () => note(name, "failed"),
  );
}

/** For what has come in place of a book. */
export function discardBook(name: ShippedBook): void {
  void discard(URLS[name]);
  note(name, "failed");
}

effect(() => {
  const name = view.value.wantedBook;
  if (page.value === "play" && name && !books.value[name]) fetchBook(name);
});

addEventListener("online", () => {
  books.value = Object.fromEntries(Object.entries(books.value).filter(([, state]) => state !== "failed"));
});
