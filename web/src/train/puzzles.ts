// The puzzle in hand, and which ones are solved.

import { batch, computed, effect, signal } from "@preact/signals";
import others from "../../../study/puzzles.json?raw";
import starters from "../../../study/starters.json?raw";
import { page, query } from "../app/route";
import { keep, log, ratings, refreshRatings } from "../progress/ratings";
import { type PuzzleView, type RatingStep, type Study, Trainer, trimLink } from "../rules";
import { setting } from "../store/settings";
import { recall, remember } from "../store/tab";
import { attempt, tell } from "../ui/notices";
import { judgeMoves } from "./judging";
import { loadProgress, now, saveProgress } from "./progress";

const trainer = Trainer.start(starters, others);

export const view = signal(trainer.view());
const puzzle = computed(() => view.value.puzzle);
await loadProgress(trainer, () => (view.value = trainer.view()));

const lastChosen = setting("puzzle", "");
trainer.open((recall("puzzle") as string | undefined) ?? lastChosen.current.value);
view.value = trainer.view();
// A puzzle is the tab's own once it has been shown there.
effect(() => {
  if (page.value === "train") remember("puzzle", puzzle.value.id);
});

/** What the try in hand has done to the rating. */
export const ratingStep = signal<RatingStep | undefined>(undefined);
/** Whether the puzzle in hand was missed earlier, and has come back. */
export const isComeback = computed(() => ratings.value.due.includes(puzzle.value.id));
/** Or else the puzzles come in their order. */
export const followsRating = signal(true);

type Group = Pick<PuzzleView, "kind" | "rule" | "grade">;

/** After each step of a try. */
function rate(): void {
  const event = log.notePuzzle(trainer, Date.now());
  keep(event);
  if (event !== undefined) ratingStep.value = log.puzzleStep(event);
}

export function change(work: (trainer: Trainer) => void, run = attempt): void {
  const before = trainer.writeProgress();
  batch(() => {
    run("move", () => work(trainer));
    rate();
    view.value = trainer.view();
  });
  if (trainer.writeProgress() !== before) saveProgress(trainer);
}

function turnTo(work: () => void): void {
  ratingStep.value = undefined;
  refreshRatings();
  change(work);
  lastChosen.set(puzzle.value.id);
}

export const open = ({ id }: PuzzleView): void => turnTo(() => trainer.open(id));
export const openGroup = ({ kind, rule, grade }: Group): void => turnTo(() => trainer.openGroup(kind, rule, grade));
export const openNext = (): void =>
  turnTo(() => (followsRating.value ? log.openNextPuzzle(trainer, Date.now()) : trainer.goOn()));

query.subscribe((link) => {
  if (link?.page !== "train") return;
  query.value = null;
  const id = trimLink(link.text).replace("=", " ");
  if (trainer.has(id)) turnTo(() => trainer.open(id));
  else tell((t) => t.train.unknown);
});

export function asStudy(): Study {
  const study = trainer.study(now());
  rate();
  saveProgress(trainer);
  return study;
}

judgeMoves(() => (page.value === "train" ? view.value.stage : undefined), change);
