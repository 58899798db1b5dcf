// The engine's answer to a move in a puzzle.

import { effect } from "@preact/signals";
import { LEAST_REPLY_MILLIS, thinkAtLeast } from "../engine/client";
import type { StageView, Trainer } from "../rules";
import { guard } from "../ui/notices";

/** Answers each move that awaits it. `stageInSight` gives nothing while the puzzle is out of sight. */
export function judgeMoves(
  stageInSight: () => StageView | undefined,
  change: (work: (trainer: Trainer) => void, run: typeof guard) => void,
): void {
  effect(() => {
    const stage = stageInSight();
    if (stage?.kind !== "judging") return;
    return thinkAtLeast(LEAST_REPLY_MILLIS, stage.job, "answer", {
      onFound: ({ answer }) => change((trainer) => trainer.answer(answer), guard),
      onRefused: () => change((trainer) => trainer.answer(), guard),
    });
  });
}
