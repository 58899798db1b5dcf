// Messages that float above the page, one to a topic.
//
// A notice goes once it is no longer true. One about the storage or the engine goes when that works
// again. Any other is about something that was tried, and goes when the user next succeeds or turns the page.

import { signal } from "@preact/signals";
import type { Texts } from "../i18n/en";

/** Worded when shown, so that it follows the language. A name is that of one of the errors. */
export type Wording = Exclude<keyof Texts["errors"], "file" | "numberedGame"> | ((t: Texts) => string);

export const worded = (wording: Wording, t: Texts): string =>
  typeof wording === "string" ? t.errors[wording] : wording(t);

export function cannotOpen(file: string): Wording {
  return (t) => t.errors.file(file);
}

type Topic = "storage" | "engine" | "panic" | "attempt" | "stored" | "setting" | "progress" | "rating" | "news";

export interface Notice {
  topic: Topic;
  wording: Wording;
  /** An error has one. Any other notice also goes by itself. */
  cause?: Error;
}

const STANDING: Topic[] = ["storage", "engine"];
const BRIEF_MILLIS = 4000;

export const notices = signal<Notice[]>([]);

function drop(isOver: (notice: Notice) => boolean): void {
  if (notices.peek().some(isOver)) notices.value = notices.peek().filter((notice) => !isOver(notice));
}

export const resolve = (topic: Topic): void => drop((notice) => notice.topic === topic);
export const moveOn = (): void => drop((notice) => !STANDING.includes(notice.topic));

function show(notice: Notice): void {
  notices.value = [...notices.peek().filter((other) => other.topic !== notice.topic), notice];
}

export function tell(wording: Wording, topic: Topic = "attempt"): void {
  const notice = { topic, wording };
  show(notice);
  setTimeout(() => drop((other) => other === notice), BRIEF_MILLIS);
}

export const asError = (thrown: unknown): Error => (thrown instanceof Error ? thrown : new Error(String(thrown)));

export function complain(wording: Wording, thrown: unknown, topic: Topic = "attempt"): void {
  show({ topic, wording, cause: asError(thrown) });
}

/** For what the page does by itself. Whether it worked; if not, a notice gives the cause. */
export function guard(wording: Wording, work: () => void, topic?: Topic): boolean {
  try {
    work();
    return true;
  } catch (error) {
    complain(wording, error, topic);
    return false;
  }
}

/** The same for what the user asks for. */
export function attempt(wording: Wording, work: () => void): boolean {
  moveOn();
  return guard(wording, work);
}

/** The same for work that takes a while. */
export function launch(wording: Wording, work: () => Promise<unknown>): void {
  moveOn();
  work().catch((error: unknown) => complain(wording, error));
}
