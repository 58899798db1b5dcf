// The line in hand, with each other choice of the record beside the move that it would replace.

import { Fragment } from "preact";
import { MoveName } from "../board/MoveList";
import { t } from "../i18n";
import { useScrolledTo } from "../ui/useScrolledTo";
import { edit, goTo, view } from "./study";

export function Tree() {
  const { board, forks, review } = view.value;
  const { moves, analyse } = t.value;
  const list = useScrolledTo(board.ply);
  const isFault = (ply: number) => review?.remarks.some((remark) => remark.ply === ply && ply <= review.shared);
  if (board.steps.length === 0) return <p class="muted">{analyse.empty}</p>;
  return (
    <ol ref={list} class="moves" aria-label={moves.title}>
      {board.steps.map((step, index) => {
        const [ply, fork] = [index + 1, forks[index]];
        const isAside = forks.slice(0, ply).some(({ taken }) => taken > 0);
        return (
          <Fragment key={ply}>
            <li class={step.isEndMark ? "end" : undefined}>
              <button
                type="button"
                class={`move ${isAside ? "aside" : ""}`}
                aria-current={ply === board.ply}
                onClick={() => goTo(ply)}
              >
                <MoveName step={step} />
                {isFault(ply) && <span class="fault">?</span>}
                {fork?.hasComment && <span class="commented" role="img" aria-label={analyse.comment} />}
              </button>
            </li>
            {fork && fork.choices.length > 1 && (
              <li class="fork">
                <span class="muted">{analyse.instead(step.number + Number(step.isEndMark))}</span>
                {fork.choices.map(
                  (at, choice) =>
                    choice !== fork.taken && (
                      <button
                        key={choice}
                        type="button"
                        class={`move ${choice > 0 ? "aside" : ""}`}
                        onClick={() => edit((study) => study.choose(ply, choice))}
                      >
                        {at ?? (choice === fork.endMark ? moves.end : analyse.noStone)}
                        {choice === 0 && <span class="muted"> ({analyse.mainLine})</span>}
                      </button>
                    ),
                )}
              </li>
            )}
          </Fragment>
        );
      })}
    </ol>
  );
}
