// The puzzles that the mistakes have made. They have no part in the rating, and a record of their own.

import { batch, effect, signal } from "@preact/signals";
import { page } from "../app/route";
import { thinkAtLeast } from "../engine/client";
import type { AttemptView, Point, Trainer } from "../rules";
import { type Store, complainOfStorage, transact } from "../store/database";
import { type Hinting, pressed } from "../teach/hint";
import { attempt, guard } from "../ui/notices";
import { trainer } from "./survey";

const KEY = "survey/solved";
/** Long enough to see one's own stone before the answer. */
const LEAST_REPLY_MILLIS = 300;

let own: Trainer | undefined;

export const view = signal<AttemptView | null>(null);
export const hint = signal<Hinting | null>(null);

const now = (): number => Date.now() / 1000;

/** Joins what is stored, which another tab may have added to, with what is in hand. */
function exchange(): Promise<void> {
  const work = async (store: Store<"readwrite">) => {
    const text = await store.get(KEY);
    const isRead = text === undefined || guard("progress", () => own?.mergeProgress(text), "progress");
    if (own && isRead) await store.put(own.writeProgress(), KEY);
  };
  return transact("readwrite", work).catch(complainOfStorage);
}

export function change(work: (trainer: Trainer) => void, run = attempt): void {
  batch(() => {
    run("move", () => own && work(own));
    [view.value, hint.value] = [own?.view() ?? null, null];
  });
  void exchange();
}

export function closePuzzles(): void {
  view.value = null;
  own?.free();
  own = undefined;
}

export async function openPuzzles(): Promise<void> {
  closePuzzles();
  own = trainer();
  await exchange();
  change((trainer) => trainer.open(""));
}

export const play = (point: Point): void => change((trainer) => trainer.play(point, now()));
export const reveal = (): void => change((trainer) => trainer.reveal(now()));

export function showHint(): void {
  if (own) hint.value = pressed(own.hint(now()), hint.value);
  void exchange();
}

effect(() => {
  const stage = view.value?.stage;
  if (page.value !== "games" || stage?.kind !== "judging") return;
  return thinkAtLeast(LEAST_REPLY_MILLIS, stage.job, "answer", {
    onFound: ({ answer }) => change((trainer) => trainer.answer(answer), guard),
    onRefused: () => change((trainer) => trainer.undo(), guard),
  });
});
