// The puzzle in hand, and which ones are solved.

import { batch, computed, effect, signal } from "@preact/signals";
import { page } from "../app/route";
import { thinkAtLeast } from "../engine/client";
import { type Point, type PuzzleView, type Study, Trainer } from "../rules";
import { setting } from "../store/settings";
import { recall, remember } from "../store/tab";
import { attempt, guard } from "../ui/notices";
import { loadProgress, saveProgress } from "./progress";

/** Long enough to see one's own stone before the answer. */
const LEAST_REPLY_MILLIS = 300;

const trainer = Trainer.start();

await loadProgress(trainer, () => (catalogue.value = trainer.catalogue()));

const now = (): number => Date.now() / 1000;

export const catalogue = signal(trainer.catalogue());
const ids = catalogue.value.map((puzzle) => puzzle.id);

function at(index: number): PuzzleView {
  const found = catalogue.value[index];
  if (!found) throw new Error("there is no such puzzle");
  return found;
}

trainer.openFirst();
const lastChosen = setting("puzzle", at(trainer.view().index).id);
// A later release may have dropped the puzzle that was chosen.
const chosen = ids.indexOf((recall("puzzle") as string | undefined) ?? lastChosen.current.value);
if (chosen >= 0) trainer.open(chosen);

export const view = signal(trainer.view());
export const puzzle = computed(() => at(view.value.index));
remember("puzzle", puzzle.value.id);
export const hint = signal<Point | null>(null);

type Group = Pick<PuzzleView, "kind" | "rule" | "grade">;

export function groupOf({ kind, rule, grade }: Group): PuzzleView[] {
  return catalogue.value.filter((other) => other.kind === kind && other.rule === rule && other.grade === grade);
}

function change(work: () => void, run = attempt): void {
  batch(() => {
    run("move", work);
    view.value = trainer.view();
    hint.value = null;
  });
}

function turnTo(work: () => void): void {
  change(work);
  remember("puzzle", puzzle.value.id);
  lastChosen.set(puzzle.value.id);
}

export const open = ({ id }: PuzzleView): void => turnTo(() => trainer.open(ids.indexOf(id)));
export const openGroup = ({ kind, rule, grade }: Group): void => turnTo(() => trainer.openGroup(kind, rule, grade));
export const openNext = (): void => turnTo(() => trainer.goOn());

export function play(point: Point): void {
  change(() => {
    trainer.play(point, now());
    if (trainer.view().stage.kind !== "solved") return;
    saveProgress(trainer);
    catalogue.value = trainer.catalogue();
  });
}

export const undo = (): void => change(() => trainer.undo());
export const step = (plies: number): void => change(() => trainer.step(plies));

export function showHint(): void {
  hint.value = trainer.hint(now());
  saveProgress(trainer);
}

export function reveal(): void {
  change(() => trainer.reveal(now()));
  saveProgress(trainer);
}

export function asStudy(): Study {
  const study = trainer.study(now());
  saveProgress(trainer);
  return study;
}

effect(() => {
  const { stage } = view.value;
  if (page.value !== "train" || stage.kind !== "judging") return;
  return thinkAtLeast(LEAST_REPLY_MILLIS, stage.job, "answer", {
    onFound: ({ answer }) => change(() => trainer.answer(answer), guard),
    onRefused: () => change(() => trainer.undo(), guard),
  });
});
