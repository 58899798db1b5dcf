// The puzzle in hand, and which ones are solved.

import { batch, computed, effect, signal } from "@preact/signals";
import { page } from "../app/route";
import { think } from "../engine/client";
import { type Point, type PuzzleView, type Study, Trainer } from "../rules";
import { setting } from "../store/settings";
import { read, write } from "../store/storage";
import { attempt } from "../ui/notices";

const PROGRESS = "progress";
/** Long enough to see one's own stone before the answer. */
const LEAST_REPLY_MILLIS = 300;

const trainer = Trainer.start();

/** Takes in the stored progress. What cannot be read is set aside, so that a save does not destroy it. */
function loadProgress(): boolean {
  const text = read(PROGRESS);
  const merge = () => {
    if (text !== null) trainer.mergeProgress(text);
    return true;
  };
  return (
    attempt((t) => t.errors.progress, merge) ??
    (write(`unreadable/progress-${Date.now()}`, text) && write(PROGRESS, null))
  );
}
loadProgress();

export const catalogue = signal(trainer.catalogue());
const ids = catalogue.value.map((puzzle) => puzzle.id);

function at(index: number): PuzzleView {
  const found = catalogue.value[index];
  if (!found) throw new Error("there is no such puzzle");
  return found;
}

const easiest = catalogue.value.find(
  ({ kind, rule, grade }) => kind === "fours" && rule === "freestyle" && grade === "easy",
);
const chosen = setting("puzzle", (easiest ?? at(0)).id);
/** A later release may have dropped the puzzle that was chosen. */
const chosenIndex = (): number => Math.max(0, ids.indexOf(chosen.current.value));
trainer.open(chosenIndex());

export const puzzle = computed(() => at(chosenIndex()));
export const view = signal(trainer.view());
export const showsHint = signal(false);

type Group = Pick<PuzzleView, "kind" | "rule" | "grade">;

export function groupOf({ kind, rule, grade }: Group): PuzzleView[] {
  return catalogue.value.filter((other) => other.kind === kind && other.rule === rule && other.grade === grade);
}

function change(work: () => void): void {
  batch(() => {
    attempt((t) => t.errors.move, work);
    view.value = trainer.view();
    showsHint.value = false;
  });
}

export function open({ id }: PuzzleView): void {
  change(() => {
    trainer.open(ids.indexOf(id));
    chosen.set(id);
  });
}

/** The group's first unsolved puzzle. A kind may lack a grade under some rule. */
export function openGroup(group: Group): void {
  const alike = catalogue.value.filter(({ kind, rule }) => kind === group.kind && rule === group.rule);
  const choices = groupOf(group).length > 0 ? groupOf(group) : alike;
  const found = choices.find((other) => !other.isSolved) ?? choices[0];
  if (found) open(found);
}

export const GRADES = ["easy", "medium", "hard", "expert"] as const;

/** The next unsolved one of this kind and rule, by grade, or else simply the next. */
export function openNext(): void {
  const all = GRADES.flatMap((grade) => groupOf({ ...puzzle.value, grade }));
  const place = all.indexOf(puzzle.value);
  const others = [...all.slice(place + 1), ...all.slice(0, place)];
  open(others.find((other) => !other.isSolved) ?? others[0] ?? puzzle.value);
}

export function play(point: Point): void {
  change(() => {
    trainer.play(point);
    if (trainer.view().stage.kind !== "solved") return;
    if (loadProgress()) write(PROGRESS, trainer.writeProgress());
    catalogue.value = trainer.catalogue();
  });
}

export const undo = (): void => change(() => trainer.undo());
export const reveal = (): void => change(() => trainer.reveal());
export const step = (plies: number): void => change(() => trainer.step(plies));
export const asStudy = (): Study => trainer.study();

effect(() => {
  const { stage } = view.value;
  if (page.value !== "train" || stage.kind !== "judging") return;
  const due = performance.now() + LEAST_REPLY_MILLIS;
  let timer: number | undefined;
  const stop = think(stage.job, "answer", {
    onFound: ({ answer }) =>
      (timer = window.setTimeout(() => change(() => trainer.answer(answer)), due - performance.now())),
    onRefused: undo,
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
});

addEventListener("storage", ({ key }) => {
  if (key?.endsWith(PROGRESS) && loadProgress()) catalogue.value = trainer.catalogue();
});
