import { endingText } from "../board/endings";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Status } from "../ui/Status";
import { type Activity, endActivity, goTo, view } from "./study";

/** A forced win, one move at a time. */
export function WalkCard({ walk }: { walk: Activity & { kind: "walk" } }) {
  const { analyse: texts, moves, app } = t.value;
  const { ply, ending } = view.value.board;
  const done = walk.sitting.stepAt(ply) ?? 0;
  const step = texts.walkStep(done, walk.moves.length, walk.moves[done - 1] ?? "–");
  const detail = ending ? `${step} ${endingText(t.value, ending)}` : step;
  return (
    <Status message={{ title: texts.forcedWin(walk.winner), detail, tone: "good" }}>
      <div class="row">
        <Button
          look="primary"
          icon="next"
          label={moves.next}
          disabled={walk.sitting.stepAt(ply + 1) === undefined}
          onClick={() => goTo(ply + 1)}
        />
        <Button label={app.done} onClick={endActivity} />
      </div>
    </Status>
  );
}
