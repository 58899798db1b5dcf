// Which page is shown. It stands after the address's `#`, so any static host will do.

import { signal } from "@preact/signals";
import { isOwnLink } from "../rules";
import { closeDialogs, dialogs } from "../ui/dialogs";
import { moveOn } from "../ui/notices";

const PAGES = ["play", "train", "analyse", "learn", "progress", "course", "friend", "games", "bench"] as const;
export type Page = (typeof PAGES)[number];

/** The state of each step of the history that has been shown. Only Back and Forward return to one. */
const SEEN = "seen";
/** The same for a step with no page of ours before it. Back from there would leave the site. */
const FIRST = "first";

export const page = signal<Page>("play");

/** An address that names no page, and so should name a position. */
export const link = signal<string | null>(null);

/** What a link holds for the page of puzzles or of friends' games, until that page takes it. */
export const query = signal<{ page: string; text: string } | null>(null);

export const PAGE_LINK = /#(train|friend)\?(\S*)/;

function show(to: Page): void {
  if (to !== page.peek()) moveOn();
  page.value = to;
  scrollTo(0, 0);
}

export function go(to: Page): void {
  if (to !== page.peek()) history.pushState(SEEN, "", `#${to}`);
  show(to);
}

function readAddress(state: string): void {
  const { hash } = location;
  const named = PAGES.find((name) => hash.split(/[?&/]/)[0] === `#${name}`);
  if (named ?? hash === "") show(named ?? "play");
  // The address loses the position, so that a reload keeps what was done with it since.
  history.replaceState(state, "", hash ? `#${page.peek()}` : null);
  const [, taker, text = ""] = PAGE_LINK.exec(hash) ?? [];
  if (taker) query.value = { page: taker, text };
  else if (named ? isOwnLink(hash) : hash !== "") link.value = hash;
}

readAddress(history.state === SEEN ? SEEN : FIRST);

// Back must find a step of ours to return to, so there a dialog adds one with the same address.
dialogs.subscribe((open) => {
  if (open.length === 0 || history.state === SEEN) return;
  history.replaceState(FIRST, "");
  history.pushState(SEEN, "");
});

addEventListener("popstate", () => {
  if (history.state !== FIRST || (location.hash || "#play") !== `#${page.peek()}`) return;
  const top = dialogs.peek().at(-1);
  // With no dialog left, the added step must not cost a second press.
  if (top) top.close();
  else history.back();
});

addEventListener("hashchange", () => {
  const top = dialogs.peek().at(-1);
  if (top && history.state !== null) {
    top.close();
    history.pushState(SEEN, "", `#${page.peek()}`);
  } else {
    closeDialogs();
    readAddress(history.state === FIRST ? FIRST : SEEN);
  }
});
