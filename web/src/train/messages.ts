// A puzzle's state in words.

import { endingText } from "../board/endings";
import type { Texts } from "../i18n/en";
import type { AttemptView } from "../rules";
import type { Message } from "../ui/Status";

export function messageOf(t: Texts, attempt: AttemptView): Message {
  const { puzzle, board, stage, solution } = attempt;
  const [texts, detail] = [t.train, t.train.comment(attempt)];
  switch (stage.kind) {
    case "open":
      return board.ply > 0 ? { title: texts.right, detail, tone: "good" } : { title: texts.task(attempt), detail };
    case "judging":
      return { title: texts.judging, tone: "busy" };
    case "solved": {
      const ending = puzzle.isSolved && board.ending;
      return { title: texts.solved, detail: ending ? endingText(t, ending) : detail, tone: "good" };
    }
    case "revealed":
      return { title: texts.solution, detail: solution };
    default:
      return { title: stage.kind === "unproved" ? texts.unclear : texts.wrong, detail, tone: "bad" };
  }
}
