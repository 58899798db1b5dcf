// Which page is shown. It stands after the address's `#`, so any static host will do.

import { signal } from "@preact/signals";

const PAGES = ["play", "train", "analyse", "learn", "bench"] as const;
export type Page = (typeof PAGES)[number];

const pageInAddress = (): Page => PAGES.find((name) => location.hash.split("?")[0] === `#${name}`) ?? "play";

export const page = signal(pageInAddress());

export function go(to: Page): void {
  location.hash = to;
  page.value = to;
}

addEventListener("hashchange", () => {
  page.value = pageInAddress();
  scrollTo(0, 0);
});
