import { MoveName } from "../board/MoveList";
import { t } from "../i18n";
import { type RemarkView, chance } from "../rules";
import { Button } from "../ui/Button";
import { showBoard } from "../ui/Workspace";
import { Graph } from "./Graph";
import { startRetry } from "./RetryCard";
import { edit, endReview, startReview, view } from "./study";

const show = (ply: number) => edit((study) => study.goToReviewed(ply));

function cost({ better, score, wasLost }: RemarkView): string {
  const texts = t.value.review;
  if (wasLost) return texts.wasLost;
  if (score.kind === "win") return texts.stillWins;
  const isEstimate = score.kind === "eval" || better.score.kind === "eval";
  return (isEstimate ? texts.estimatedFall : texts.fall)(chance(better.score), chance(score));
}

function Remark({ remark }: { remark: RemarkView }) {
  const texts = t.value.review;
  return (
    <li>
      <button
        type="button"
        class="entry"
        onClick={() => {
          show(remark.ply);
          showBoard();
        }}
      >
        <strong>
          <MoveName step={{ number: remark.number, color: remark.side, at: remark.played }} />{" "}
          <span class="fault">{remark.labels.map((label) => texts[label]).join(", ")}</span>
        </strong>
        {remark.reason && <span>{texts.reasons[remark.reason.cause]}</span>}
        <span class="muted">{cost(remark)}</span>
      </button>
      <Button label={texts.retry} disabled={!remark.canRetry} onClick={() => startRetry(remark)} />
    </li>
  );
}

export function ReviewCard() {
  const { review, board } = view.value;
  const texts = t.value.review;
  if (!review) {
    return (
      <section class="card">
        <p class="muted">{board.steps.length > 0 ? texts.about : texts.needsMoves}</p>
        <Button look="primary" label={texts.start} disabled={board.steps.length === 0} onClick={startReview} />
        <a href="#games">{t.value.app.pages.games}</a>
      </section>
    );
  }
  return (
    <section class="card">
      <Graph review={review} ply={board.ply <= review.shared ? board.ply : null} onPly={show} />
      <p class="muted">{texts.graph}</p>
      {review.left > 0 && (
        <div class="card-head">
          <progress max={review.moves} value={review.moves - review.left} aria-label={texts.progress} />
          <Button label={t.value.app.cancel} onClick={endReview} />
        </div>
      )}
      <p role="status">{review.left > 0 ? texts.progress : texts.found(review.remarks.length)}</p>
      {review.excused !== null && <p class="muted">{texts.excused(review.excused)}</p>}
      <ul class="entries">
        {review.remarks.map((remark) => (
          <Remark key={remark.ply} remark={remark} />
        ))}
      </ul>
      {review.left === 0 && !review.isCurrent && <Button label={texts.thisLine} onClick={startReview} />}
    </section>
  );
}
