// Messages that float above the page.

import { signal } from "@preact/signals";
import type { Texts } from "../i18n/en";

/** Worded when shown, so that it follows the language. */
export type Wording = (t: Texts) => string;

export interface Notice {
  wording: Wording;
  /** An error has one, and stays until it is closed. */
  cause?: string;
}

const BRIEF_MILLIS = 3500;
const MOST_NOTICES = 3;
const LONGEST_CAUSE = 400;

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

function show(notice: Notice): void {
  const others = notices.peek().filter((other) => other.cause !== notice.cause);
  notices.value = [...others, notice].slice(-MOST_NOTICES);
}

export function tell(wording: Wording): void {
  const notice = { wording };
  show(notice);
  setTimeout(() => dismiss(notice), BRIEF_MILLIS);
}

export function complain(wording: Wording, cause: string): void {
  show({ wording, cause: cause.slice(0, LONGEST_CAUSE) });
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The result of `work`, or else nothing and a message with the cause. */
export function attempt<T>(wording: Wording, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    complain(wording, causeOf(error));
    return undefined;
  }
}
