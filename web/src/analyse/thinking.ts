// What the engine does for the analysis board. It has one job at a time, so they are ranked here.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { page } from "../app/route";
import { range } from "../board/geometry";
import { WORKERS, think, thinkTogether } from "../engine/client";
import { t } from "../i18n";
import { type Aim, type Candidate, type Inquiry, type Line, type Point, Walk, judgedRetry, ranked } from "../rules";
import { setting } from "../store/settings";
import { showBoard } from "../ui/Workspace";
import { answer, prove } from "./proving";
import { activity, addJudgement, change, current, endReview, generation, isRestored, reviews, view } from "./study";

export const LINE_COUNTS = range(10).map((index) => index + 1);
export const isEngineOn = setting("engine", true);
export const lineCount = setting("lines", 3, LINE_COUNTS);
export const isEndless = setting("endless", false);
/** The best lines, or every move by its value or by how level it leaves the game. */
export const mode = signal<"lines" | "every" | "level">("lines");
export const aim = computed((): Aim => (mode.value === "level" ? "level" : "best"));

export const analysis = signal<{ depth: number; lines: Candidate[]; isFinal: boolean } | null>(null);
/** A proven line that the user has asked to be shown. */
export const wantedWalk = signal<Line | null>(null);

/** A comment or a judgement changes the view, but must not start the search again. */
const positionKey = computed(() => JSON.stringify(view.value.board.position));

/** The moves that the engine is to leave out, by position. */
const blocks = signal(new Map<string, Point[]>());
export const blocked = computed(() => blocks.value.get(positionKey.value) ?? []);
/** Whether a click on the board blocks a point, in place of playing there. */
export const isBlocking = signal(false);

export function setBlocked(points: Point[]): void {
  blocks.value = new Map(blocks.value).set(positionKey.value, points);
}

const inquiry = computed((): Inquiry => ({
  position: view.value.board.position,
  blocked: blocked.value,
  isEndless: isEndless.current.value,
}));

export const task = computed(() => {
  const [now, { board, review }] = [activity.value, view.value];
  if (page.value !== "analyse" || !isRestored.value || now?.kind === "setUp") return null;
  if (now?.kind === "retry") return now.sitting.stage === "judging" ? "retry" : null;
  if (now?.kind === "prove") return now.isHopeless ? null : "prove";
  if (now?.kind === "defend") return now.sitting.isAnswerDue(current()) ? "answer" : null;
  if (review?.left) return "review";
  if (wantedWalk.value) return "walk";
  return isEngineOn.current.value && !board.ending && !now ? "analyse" : null;
});

function analyse(lines: number): () => void {
  return think({ kind: "analyse", inquiry: inquiry.value, lines }, "lines", {
    onFound: ({ depth, lines }, isFinal) => (analysis.value = { depth, lines, isFinal }),
  });
}

/** It is shown once every worker has a value for all its moves, since one that is missing may be the only defence. */
function sweep(aim: Aim): () => void {
  const shares: (typeof analysis.value)[] = range(WORKERS).map(() => null);
  const jobs = shares.map((_, part) => ({ kind: "sweep", inquiry: inquiry.value, aim, part, parts: WORKERS }) as const);
  return thinkTogether(jobs, "lines", (part) => ({
    onFound: ({ depth, lines }, isFinal) => {
      shares[part] = { depth, lines, isFinal };
      if (!shares.every((share) => share !== null)) return;
      analysis.value = {
        depth: Math.max(...shares.map((share) => share.depth)),
        lines: ranked(
          shares.flatMap((share) => share.lines),
          aim,
        ),
        isFinal: shares.every((share) => share.isFinal),
      };
    },
  }));
}

function review(): () => void {
  return thinkTogether(current().reviewJobs(WORKERS), "judgement", (part) => ({
    onFound: ({ index, judgement }, isLast) => addJudgement(part, index, judgement, isLast),
    onRefused: endReview,
  }));
}

function walk(line: Line): () => void {
  const { position } = view.value.board;
  return think({ kind: "playOut", position, line }, "win", {
    onFound: ({ moves, winner }) =>
      batch(() => {
        const note = t.value.analyse.enginesLine(winner);
        change((study) => {
          activity.value = { kind: "walk", moves, winner, sitting: Walk.start(study, moves.join(""), note) };
        });
        showBoard();
      }),
    onRefused: () => (wantedWalk.value = null),
  });
}

function retry(): (() => void) | undefined {
  const now = activity.value;
  if (now?.kind !== "retry" || now.sitting.stage !== "judging") return;
  return think(
    { kind: "retry", position: view.value.board.position, point: now.sitting.tried, better: now.remark.better },
    "verdict",
    {
      onFound: ({ score, holds }) => (activity.value = { ...now, sitting: judgedRetry(now.sitting, holds), score }),
      onRefused: () => (activity.value = { ...now, sitting: judgedRetry(now.sitting) }),
    },
  );
}

computed(() => `${positionKey.value} ${mode.value} ${blocked.value.join()}`).subscribe(() => {
  analysis.value = null;
  wantedWalk.value = null;
});

/** It changes just when the job must start afresh. */
const jobKey = computed(() => {
  const subject =
    task.value === "review"
      ? `${generation.value} ${reviews.value}`
      : `${JSON.stringify(inquiry.value)} ${mode.value === "lines" ? lineCount.current.value : mode.value}`;
  return task.value && `${task.value} ${subject}`;
});

effect(() => {
  if (!jobKey.value) return;
  return untracked(() => {
    if (task.value === "review") return review();
    if (task.value === "retry") return retry();
    if (task.value === "prove") return prove();
    if (activity.value?.kind === "defend") return answer(activity.value);
    if (wantedWalk.value) return walk(wantedWalk.value);
    return mode.value === "lines" ? analyse(lineCount.current.value) : sweep(aim.value);
  });
});
