// The dialogs that are open, and the questions asked in them.

import { signal } from "@preact/signals";
import type { Texts } from "../i18n/en";

/** The topmost is last. */
export const dialogs = signal<HTMLDialogElement[]>([]);

export function closeDialogs(): void {
  for (const dialog of dialogs.peek()) dialog.close();
}

export interface Question {
  wording: (t: Texts) => [question: string, yes: string];
  answer: (isYes: boolean) => void;
}

export const question = signal<Question | null>(null);

/** The browser's own question would have its buttons in the browser's language. */
export function ask(wording: Question["wording"]): Promise<boolean> {
  question.peek()?.answer(false);
  return new Promise((resolve) => {
    const answer = (isYes: boolean) => {
      if (question.peek()?.answer === answer) question.value = null;
      resolve(isYes);
    };
    question.value = { wording, answer };
  });
}
