// The analysis in hand, and all that changes it.

import { batch, signal } from "@preact/signals";
import { t } from "../i18n";
import { type Color, type Point, type Position, type RemarkView, type Score, Study } from "../rules";
import { Desk } from "../store/shelf";
import { attempt } from "../ui/notices";

export const EMPTY: Position = { rule: "freestyle", width: 15, height: 15, stones: [], toMove: "black" };

/** What the board is being used for, beside walking the tree. */
export type Activity =
  | { kind: "setUp"; position: Position }
  /** A forced win, whose moves follow the ply `from`. */
  | { kind: "walk"; from: number; moves: Point[]; winner: Color }
  | { kind: "retry"; remark: RemarkView; tried?: Point; verdict?: { score: Score; holds: boolean }; isShown?: boolean };

const desk = new Desk("analysis", (entry) => Study.parse(entry.body));
let study = desk.restore()?.work ?? Study.fromPosition(EMPTY);
let isEdited = false;
let isStored = true;

export const view = signal(study.view());
export const activity = signal<Activity | null>(null);
export const tab = signal<"moves" | "review">("moves");
/** Whether the tree is too large for the browser to keep more than the line in hand. */
export const isOversized = signal(false);
/** It changes when another analysis takes this one's place, or another review this one's. */
export const generation = signal(0);

function excerptText(): string {
  const excerpt = study.excerpt();
  const text = excerpt.write();
  excerpt.free();
  return text ?? "";
}

function save(): void {
  const { board, names, comment } = view.value;
  const whole = study.write();
  // The last copy that fitted stays on the shelf.
  if (whole === undefined && !isOversized.value) desk.clear();
  isOversized.value = whole === undefined;
  const summary = { rule: board.position.rule, moves: board.steps.length, title: names.filter(Boolean).join(" – ") };
  const isBlank = board.steps.length === 0 && board.position.stones.length === 0 && comment === "";
  isStored = desk.save({ summary, body: whole ?? excerptText() }, isBlank);
}

/** For reading only. */
export const current = (): Study => study;

/** Changes the analysis, and leaves the activity alone. */
export function update(work: (study: Study) => void): void {
  batch(() => {
    attempt(
      (t) => t.errors.move,
      () => work(study),
    );
    view.value = study.view();
    attempt((t) => t.errors.storage, save);
  });
}

export function navigate(work: (study: Study) => void): void {
  batch(() => {
    activity.value = null;
    update(work);
  });
}

export function edit(work: (study: Study) => void): void {
  isEdited = true;
  navigate(work);
}

/** Within a forced win, this goes on showing it. */
export function goTo(ply: number): void {
  const walk = activity.value;
  const isInWalk = walk?.kind === "walk" && ply >= walk.from && ply <= walk.from + walk.moves.length;
  (isInWalk ? update : navigate)((study) => study.goTo(Math.max(0, ply)));
}

export function setComment(text: string): void {
  isEdited = true;
  update((study) => study.setComment(text));
}

export function startReview(): void {
  batch(() => {
    navigate((study) =>
      attempt(
        (t) => t.errors.review,
        () => study.startReview(),
      ),
    );
    tab.value = "review";
    generation.value++;
  });
}

export function markSaved(): void {
  isEdited = false;
}

const isAtRisk = (): boolean => isEdited && (isOversized.peek() || !isStored);

function replace(next: () => Study): boolean {
  if (isAtRisk() && !confirm(t.value.analyse.unsaved)) return false;
  const old = study;
  study = next();
  old.free();
  isEdited = false;
  batch(() => {
    navigate(() => (isOversized.value = false));
    tab.value = "moves";
    generation.value++;
  });
  return true;
}

/** Puts the analysis in hand on the shelf, and takes this one, unless the user would rather save first. */
export function adopt(next: Study): boolean {
  return replace(() => {
    desk.clear();
    return next;
  });
}

export const openAnalysis = (key: string): boolean => replace(() => desk.open(key));

addEventListener("beforeunload", (event) => {
  if (isAtRisk()) event.preventDefault();
});
