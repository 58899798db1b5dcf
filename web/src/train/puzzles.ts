// The puzzle in hand, and which ones are solved.

import { batch, computed, effect, signal } from "@preact/signals";
import { page } from "../app/route";
import { think } from "../engine/client";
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

const easiest = catalogue.value.find(
  ({ kind, rule, grade }) => kind === "fours" && rule === "freestyle" && grade === "easy",
);
const lastChosen = setting("puzzle", (easiest ?? at(0)).id);
const chosen = signal((recall("puzzle") as string | undefined) ?? lastChosen.current.value);
remember("puzzle", chosen.value);
/** A later release may have dropped the puzzle that was chosen. */
const chosenIndex = (): number => Math.max(0, ids.indexOf(chosen.value));
trainer.open(chosenIndex());

export const puzzle = computed(() => at(chosenIndex()));
export const view = signal(trainer.view());
export const showsHint = signal(false);

type Group = Pick<PuzzleView, "kind" | "rule" | "grade">;

export function groupOf({ kind, rule, grade }: Group): PuzzleView[] {
  return catalogue.value.filter((other) => other.kind === kind && other.rule === rule && other.grade === grade);
}

function change(work: () => void, run = attempt): void {
  batch(() => {
    run((t) => t.errors.move, work);
    view.value = trainer.view();
    showsHint.value = false;
  });
}

export function open({ id }: PuzzleView): void {
  change(() => {
    trainer.open(ids.indexOf(id));
    chosen.value = id;
    remember("puzzle", id);
    lastChosen.set(id);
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
    trainer.play(point, now());
    if (trainer.view().stage.kind !== "solved") return;
    saveProgress(trainer);
    catalogue.value = trainer.catalogue();
  });
}

export const undo = (): void => change(() => trainer.undo());
export const step = (plies: number): void => change(() => trainer.step(plies));

function noteHelp(): void {
  trainer.noteHelp(now());
  saveProgress(trainer);
}

export function showHint(): void {
  noteHelp();
  showsHint.value = true;
}

export function reveal(): void {
  noteHelp();
  change(() => trainer.reveal());
}

/** The engine gives the solution away there. */
export function asStudy(): Study {
  noteHelp();
  return trainer.study();
}

effect(() => {
  const { stage } = view.value;
  if (page.value !== "train" || stage.kind !== "judging") return;
  const due = performance.now() + LEAST_REPLY_MILLIS;
  let timer: number | undefined;
  const stop = think(stage.job, "answer", {
    onFound: ({ answer }) =>
      (timer = window.setTimeout(() => change(() => trainer.answer(answer), guard), due - performance.now())),
    onRefused: () => change(() => trainer.undo(), guard),
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
});
