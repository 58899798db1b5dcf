// A second try at a move that the review has faulted.

import { batch } from "@preact/signals";
import { EngineNote } from "../engine/EngineNote";
import { t } from "../i18n";
import type { Texts } from "../i18n/en";
import { type Point, type RemarkView, chance, revealedRetry } from "../rules";
import { Button } from "../ui/Button";
import { type Message, Status } from "../ui/Status";
import { showBoard } from "../ui/Workspace";
import { attempt } from "../ui/notices";
import { type Activity, activity, change, current, endActivity, view } from "./study";

type Retry = Activity & { kind: "retry" };

const LONGEST_ESTIMATE = 7;

/** A proof is shown whole. The far end of an estimate would only clutter the board. */
export function betterLine({ better }: RemarkView): Point[] {
  return better.score.kind === "eval" ? better.moves.slice(0, LONGEST_ESTIMATE) : better.moves;
}

export function startRetry(remark: RemarkView): void {
  batch(() => change((study) => (activity.value = { kind: "retry", remark, sitting: study.startRetry(remark.ply) })));
  showBoard();
}

export function tryMove(retry: Retry, tried: Point): void {
  attempt("move", () => (activity.value = { ...retry, sitting: current().tryMove(retry.sitting, tried) }));
}

function messageOf({ review: texts, moves, train }: Texts, { remark, sitting, score }: Retry): Message {
  const best = chance(remark.better.score);
  const verdict = (tried: Point) => texts.verdict(tried, score ? chance(score) : "", best);
  switch (sitting.stage) {
    case "shown":
      return { title: texts.better(remark.better.moves[0] ?? "", best), detail: betterLine(remark).join(" ") };
    case "open":
      return {
        title: texts.findBetter(remark.side),
        detail: texts.wasPlayed(remark.number, remark.played ?? moves.pass),
      };
    case "judging":
      return { title: train.judging, tone: "busy" };
    case "failed":
      return { title: texts.fails, detail: verdict(sitting.tried), tone: "bad" };
    case "solved":
      return { title: texts.holds, detail: verdict(sitting.tried), tone: "good" };
  }
}

export function RetryCard({ retry }: { retry: Retry }) {
  const { review: texts, train, app } = t.value;
  const { remark, sitting } = retry;
  const nextPly = current().nextRetry(sitting, remark.ply);
  const next = view.value.review?.remarks.find(({ ply }) => ply === nextPly);
  const { stage } = sitting;
  const shown = revealedRetry(sitting);
  return (
    <Status message={messageOf(t.value, retry)}>
      <div class="row">
        {stage === "failed" && <Button look="primary" label={app.tryAgain} onClick={() => startRetry(remark)} />}
        {next && <Button look="primary" label={texts.nextMistake} onClick={() => startRetry(next)} />}
        {shown && <Button label={train.solution} onClick={() => (activity.value = { ...retry, sitting: shown })} />}
        <Button label={app.done} onClick={endActivity} />
      </div>
      {stage === "judging" && <EngineNote />}
    </Status>
  );
}
