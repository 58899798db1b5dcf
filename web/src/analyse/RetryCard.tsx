// A second try at a move that the review has faulted.

import { batch } from "@preact/signals";
import { EngineNote } from "../engine/EngineNote";
import { t } from "../i18n";
import type { Texts } from "../i18n/en";
import { type Point, type RemarkView, chance, retryStage } from "../rules";
import { Button } from "../ui/Button";
import { type Message, Status } from "../ui/Status";
import { showBoard } from "../ui/Workspace";
import { attempt } from "../ui/notices";
import { type Activity, activity, current, edit, endActivity, view } from "./study";

type Retry = Activity & { kind: "retry" };

export const stageOf = ({ isShown = false, tried, verdict }: Retry) => retryStage(isShown, !!tried, verdict?.holds);

const LONGEST_ESTIMATE = 7;

/** A proof is shown whole. The far end of an estimate would only clutter the board. */
export function betterLine({ better }: RemarkView): Point[] {
  return better.score.kind === "eval" ? better.moves.slice(0, LONGEST_ESTIMATE) : better.moves;
}

export function startRetry(remark: RemarkView): void {
  batch(() => {
    edit((study) => study.goToReviewed(remark.ply - 1));
    activity.value = { kind: "retry", remark };
  });
  showBoard();
}

export function tryMove(retry: Retry, tried: Point): void {
  const isTaken = attempt("move", () => current().checkTry(stageOf(retry), tried));
  if (isTaken) activity.value = { kind: "retry", remark: retry.remark, tried };
}

function messageOf({ review: texts, moves, train }: Texts, { remark, tried, verdict, isShown }: Retry): Message {
  const best = chance(remark.better.score);
  if (isShown) return { title: texts.better(remark.better.moves[0] ?? "", best), detail: betterLine(remark).join(" ") };
  if (!tried)
    return {
      title: texts.findBetter(remark.side),
      detail: texts.wasPlayed(remark.number, remark.played ?? moves.pass),
    };
  if (!verdict) return { title: train.judging, tone: "busy" };
  const detail = texts.verdict(tried, chance(verdict.score), best);
  return verdict.holds ? { title: texts.holds, detail, tone: "good" } : { title: texts.fails, detail, tone: "bad" };
}

export function RetryCard({ retry }: { retry: Retry }) {
  const { review: texts, train, app } = t.value;
  const { remark, isShown } = retry;
  const nextPly = current().nextRetry(remark.ply);
  const next = view.value.review?.remarks.find(({ ply }) => ply === nextPly);
  const stage = stageOf(retry);
  return (
    <Status message={messageOf(t.value, retry)}>
      <div class="row">
        {stage === "failed" && <Button look="primary" label={app.tryAgain} onClick={() => startRetry(remark)} />}
        {stage === "done" && next && (
          <Button look="primary" label={texts.nextMistake} onClick={() => startRetry(next)} />
        )}
        {!isShown && (
          <Button label={train.solution} onClick={() => (activity.value = { kind: "retry", remark, isShown: true })} />
        )}
        <Button label={app.done} onClick={endActivity} />
      </div>
      {stage === "judging" && <EngineNote />}
    </Status>
  );
}
