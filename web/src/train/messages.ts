// A puzzle's state in words.

import { endingText } from "../board/endings";
import { opposite } from "../board/geometry";
import type { Texts } from "../i18n/en";
import type { AttemptView } from "../rules";
import type { Message } from "../ui/Status";

export function messageOf(t: Texts, { puzzle, board, side, stage, solution, hasTrapped }: AttemptView): Message {
  const texts = t.train;
  const last = board.steps[board.ply - 1]?.at ?? "";
  const opponent = opposite(side);
  switch (stage.kind) {
    case "open":
      if (board.ply > 0) return { title: texts.right, detail: texts.answers(opponent, last), tone: "good" };
      return {
        title: texts.tasks[puzzle.kind](side, puzzle.length),
        detail:
          (puzzle.grade === "starter" ? texts.starters[puzzle.length - 1] : undefined) ?? texts.advice[puzzle.kind],
      };
    case "judging":
      return { title: texts.judging, tone: "busy" };
    case "solved": {
      const reason = board.ending ? endingText(t, board.ending) : hasTrapped ? texts.trapped : texts.onlyDefence;
      return { title: texts.solved, detail: puzzle.isSolved ? reason : texts.doesNotCount, tone: "good" };
    }
    case "revealed":
      return { title: texts.solution, detail: solution };
    case "win":
      return { title: texts.wrong, detail: texts.winsByForce(opponent, stage.line), tone: "bad" };
    case "unproved":
      return { title: texts.unclear, detail: texts.unproved(opponent, last), tone: "bad" };
    default: {
      const why = stage.kind === "freeMove" && puzzle.kind !== "fours" ? texts.answers : texts.refutations[stage.kind];
      return { title: texts.wrong, detail: `${why(opponent, last)} ${texts.gone[puzzle.kind]}`, tone: "bad" };
    }
  }
}
