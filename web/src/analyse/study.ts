// The analysis in hand, and all that changes it.

import { batch, effect, signal } from "@preact/signals";
import { go, page } from "../app/route";
import type { Mark } from "../board/scene";
import {
  type Color,
  type Defence,
  FACTS,
  type Finding,
  type Judgement,
  type Point,
  type Position,
  type RemarkView,
  type Retry,
  type Score,
  Study,
  type Walk,
} from "../rules";
import { Desk, type Kind, type Sheet } from "../store/desk";
import { ruleInHand } from "../store/settings";
import { BETWEEN_PLAYERS } from "../store/shelf";
import { recall, remember } from "../store/tab";
import { attempt, launch } from "../ui/notices";

/** What the board is being used for, beside walking the tree. */
export type Activity =
  | { kind: "setUp"; position: Position }
  | { kind: "drill" }
  | { kind: "walk"; moves: Point[]; winner: Color; sitting: Walk }
  /** `news` is the search's latest, and `isHopeless` its end without a proof. */
  | { kind: "prove"; news?: Finding & { kind: "proving" }; isHopeless?: boolean }
  | { kind: "defend"; winner: Color; proof: Uint8Array<ArrayBuffer>; sitting: Defence }
  /** `score` is that of the move tried. */
  | { kind: "retry"; remark: RemarkView; sitting: Retry; score?: Score };

function describe(study: Study): Sheet {
  const { board, details, comment, labels, notes, length } = study.view();
  const title = [details.black, details.white].filter(Boolean).join(BETWEEN_PLAYERS);
  const summary = { rule: board.position.rule, moves: length, title };
  const lists = [board.steps, board.position.stones, comment, labels, notes];
  const isBlank = lists.every((it) => it.length === 0) && !Object.values(details).some(Boolean);
  return { summary, state: study.state(), isBlank, edition: study.edition(), sgf: () => study.sgf() };
}

const build: Kind<Study>["build"] = (sgf, entry) => Study.parse(sgf, entry.state);
const desk = new Desk("analysis", { build, describe }, Study.fromPosition(FACTS.emptyBoard));

export const view = signal(desk.work.view());
export const activity = signal((recall("setUp") as Activity | undefined) ?? null);
export const tab = signal<"moves" | "review" | "explorer" | "repertoire">("moves");
/** How the board is turned, as a number of the engine's `Symmetry`. The game itself stays as it is. */
export const turn = signal(0);
/** What the tab in sight draws on the board. */
export const tabMarks = signal<Mark[]>([]);
/** It changes when another analysis takes this one's place. */
export const generation = signal(0);
/** It changes with each review that is started. */
export const reviews = signal(0);

export const endActivity = (): void => void (activity.value = null);

effect(() => remember("setUp", activity.value?.kind === "setUp" ? activity.value : undefined));

/** Whether the last analysis is back. A large one takes seconds, which only its own page should wait for. */
export const isRestored = signal(false);
let restoring: Promise<unknown> | undefined;

async function restore(work: () => Promise<unknown> = () => desk.restore()): Promise<void> {
  await (restoring ??= work());
  if (!isRestored.peek()) [view.value, isRestored.value] = [desk.work.view(), true];
}

// The tab's own copy may be the only one.
if (desk.hasCopy()) await restore();
page.subscribe((name) => name === "analyse" && void restore());

async function mayLeave(): Promise<boolean> {
  await restore(() => Promise.resolve());
  return desk.mayLeave();
}

/** For reading only. */
export const current = (): Study => desk.work;
export const currentKey = (): string => desk.key;

function show(isChange: boolean): void {
  desk.save(isChange);
  view.value = desk.work.view();
  ruleInHand.set(view.peek().board.position.rule);
}

export function endReview(): void {
  desk.work.endReview();
  show(false);
}

/** Only a whole review is stored: one that is not starts again from the last move anyway. */
export function addJudgement(part: number, index: number, judgement: Judgement, isLast: boolean): void {
  const review = desk.work.addJudgement(part, index, judgement, isLast);
  if (review.left === 0) show(false);
  else view.value = { ...view.peek(), review };
}

/** Does what the user asks for, and leaves the activity alone. */
export function change(work: (study: Study) => void): void {
  const edition = desk.work.edition();
  attempt("move", () => work(desk.work));
  show(desk.work.edition() !== edition);
}

/** The same, and the activity ends unless the work is refused. */
export function edit(work: (study: Study) => void): void {
  batch(() =>
    change((study) => {
      work(study);
      activity.value = null;
    }),
  );
}

/** A game may start from stones that are set up. */
export function goToStones(count: number): void {
  goTo(0);
  goTo(count - view.value.board.position.stones.length);
}

/** Within a forced win, this goes on showing it. */
export function goTo(ply: number): void {
  const walk = activity.value;
  const isInWalk = walk?.kind === "walk" && walk.sitting.stepAt(ply) !== undefined;
  (isInWalk ? change : edit)((study) => study.goTo(Math.max(0, ply)));
}

export function startReview(): void {
  batch(() => {
    [activity.value, tab.value] = [null, "review"];
    attempt("review", () => {
      if (!desk.work.startReview()) return;
      show(true);
      reviews.value++;
    });
  });
}

export const markSaved = (): void => desk.markSaved();

function showAnother(isChange: boolean): void {
  batch(() => {
    [activity.value, turn.value] = [null, 0];
    if (tab.value === "review") tab.value = "moves";
    generation.value++;
    show(isChange);
  });
}

/** Opens an analysis of the same game, and brings it up to date. Whether that changed it, or nothing if it failed. */
async function reuse(key: string, next: Study): Promise<boolean | undefined> {
  try {
    await desk.open(key);
    const edition = desk.work.edition();
    desk.work.catchUp(next);
    next.free();
    return desk.work.edition() !== edition;
  } catch {
    return undefined;
  }
}

/**
 * Takes this analysis in place of the one in hand, unless the user would rather save that first. A game, or a
 * tree, that has an analysis already gets no second one. `source` is the key of a game played here.
 */
export async function adopt(next: Study, source?: string): Promise<boolean> {
  if (!(await mayLeave())) {
    next.free();
    return false;
  }
  const key = await desk.find(next, source);
  const isChange = key === undefined ? undefined : await reuse(key, next);
  if (isChange === undefined) desk.start(next, source);
  showAnother(isChange ?? true);
  return true;
}

/** Turns to this page with a game from another, as `adopt` takes it. */
export function analyse(take: () => Parameters<typeof adopt>, withReview = false): void {
  launch("game", async () => {
    if (!(await adopt(...take()))) return;
    go("analyse");
    if (withReview) startReview();
  });
}

/** With the rule and the size in hand. */
export const emptyStudy = (): Study =>
  Study.fromPosition({ ...view.peek().board.position, stones: [], toMove: FACTS.emptyBoard.toMove });

export async function openAnalysis(key: string): Promise<boolean> {
  if (!(await mayLeave())) return false;
  await desk.open(key);
  showAnother(false);
  return true;
}

export async function discardAnalysis(key: string): Promise<void> {
  if (key === desk.key) {
    desk.start(emptyStudy());
    showAnother(false);
  }
  await desk.discard(key);
}
