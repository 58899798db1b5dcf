import { Board } from "../board/Board";
import { type Mark, POOR_PERCENT, ghostsOf, sceneOf } from "../board/scene";
import { type Point, chance, winRate } from "../rules";
import { showsNumbers } from "../store/settings";
import { previewed } from "./EngineCard";
import { betterLine, tryMove } from "./RetryCard";
import { type Activity, activity, change, edit, tabMarks, turn, view } from "./study";
import { analysis, blocked, isBlocking, lineCount, mode, setBlocked, task } from "./thinking";

function retryMarks({ remark, sitting }: Activity & { kind: "retry" }): Mark[] {
  if (sitting.stage === "shown") return ghostsOf(betterLine(remark), remark.side);
  if ("tried" in sitting) return [{ at: sitting.tried, kind: "ghost", color: remark.side }];
  return remark.played ? [{ at: remark.played, kind: "wrong", text: "?" }] : [];
}

/** Why the move just played is bad: the threat that it leaves, and the win that follows. */
function reasonMarks(): Mark[] {
  const { board, review } = view.value;
  const reason = review?.remarks.find(({ ply }) => ply === board.ply && ply <= review.shared)?.reason;
  if (!reason) return [];
  return [...reason.stones.map((at): Mark => ({ at, kind: "hint" })), ...ghostsOf(reason.line, board.position.toMove)];
}

function studyMarks(): Mark[] {
  const { board, forks, labels, shapes } = view.value;
  const lines = task.value === "analyse" ? (analysis.value?.lines ?? []) : [];
  const preview = previewed.value === null ? undefined : lines[previewed.value];
  if (preview) return ghostsOf(preview.line.moves, board.position.toMove);
  const branches = (forks[board.ply]?.choices ?? []).flatMap((at): Mark[] => (at ? [{ at, kind: "branch" }] : []));
  const candidates = (mode.value === "level" ? lines.slice(0, lineCount.current.value) : lines).flatMap(
    ({ line: { score, moves }, twins }, place) => {
      const isPoor =
        mode.value === "every" && (score.kind === "loss" || (place > 0 && winRate(score) < POOR_PERCENT / 100));
      const look: Omit<Mark, "at"> = isPoor
        ? { kind: score.kind === "loss" ? "loses" : "poor" }
        : { kind: place === 0 ? "best" : "candidate", text: chance(score) };
      return [...moves.slice(0, 1), ...twins].map((at): Mark => ({ at, ...look }));
    },
  );
  const reason = reasonMarks();
  return [
    ...branches,
    ...(reason.length > 0 ? reason : candidates),
    ...tabMarks.value,
    ...blocked.value.map((at): Mark => ({ at, kind: "blocked" })),
    ...labels.map(([at, text]): Mark => ({ at, kind: "label", text })),
    ...shapes.map(([at, text]): Mark => ({ at, kind: "shape", text })),
  ];
}

function place(point: Point): void {
  const now = activity.value;
  const others = blocked.value.filter((at) => at !== point);
  if (isBlocking.value && !now) setBlocked(others.length < blocked.value.length ? others : [...others, point]);
  else if (now?.kind === "retry") tryMove(now, point);
  else if (now?.kind === "defend") change((study) => now.sitting.play(study, point));
  else edit((study) => study.play(point));
}

export function AnalysisBoard() {
  const { board } = view.value;
  const now = activity.value;
  const isAtWin = now?.kind === "walk" || now?.kind === "defend";
  const numberedFrom = isAtWin ? now.sitting.ply() : showsNumbers.current.value ? 0 : null;
  const marks = now?.kind === "retry" ? retryMarks(now) : now ? [] : studyMarks();
  const isWaiting = task.value === "retry" || task.value === "prove" || task.value === "answer";
  return (
    <Board
      scene={{ ...sceneOf(board, numberedFrom, marks), turn: turn.value }}
      next={board.ending || isWaiting ? null : board.position.toMove}
      onPoint={place}
    />
  );
}
