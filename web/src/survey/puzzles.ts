// The puzzles that the mistakes have made. They have no part in the rating, and a record of their own.

import { batch, signal } from "@preact/signals";
import { page } from "../app/route";
import type { AttemptView, Trainer } from "../rules";
import { type Store, complainOfStorage, transact, under } from "../store/database";
import { SOLVED_KEY } from "../store/intake";
import { judgeMoves } from "../train/judging";
import { gather } from "../train/progress";
import { attempt, guard } from "../ui/notices";
import { trainer } from "./survey";

let own: Trainer | undefined;

export const view = signal<AttemptView | null>(null);

/** Joins what is stored, which another tab or a backup may have added to, with what is in hand. */
function exchange(): Promise<void> {
  const work = async (store: Store<"readwrite">) => {
    const stored = await under(store, SOLVED_KEY);
    if (own) await gather(own, store, stored, SOLVED_KEY);
  };
  return transact("readwrite", work).catch(complainOfStorage);
}

export function change(work: (trainer: Trainer) => void, run = attempt): void {
  batch(() => {
    run("move", () => own && work(own));
    view.value = own?.view() ?? null;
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
  change((trainer) => trainer.open(""), guard);
}

judgeMoves(() => (page.value === "games" ? view.value?.stage : undefined), change);
