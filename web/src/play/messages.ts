// A game's state in words.

import { opposite } from "../board/geometry";
import type { Texts } from "../i18n/en";
import type { Action, OpeningView, TableView } from "../rules";
import type { Message } from "../ui/Status";

function stepText(t: Texts, { step, number }: OpeningView): string {
  const texts = t.opening.steps;
  switch (step.kind) {
    case "place":
      return texts.place(step.color, step.within);
    case "name":
      return texts.name(step.most);
    case "offer":
      return texts.offer(step.count - step.left + 1, step.count);
    default:
      return [number !== null && t.opening.named(number), texts[step.kind]].filter(Boolean).join(" ");
  }
}

/** With two players, the name of who is to act. In an opening, their colours may yet change. */
function actorName(t: Texts, { actor, isSwapped, opening }: TableView): string {
  return opening ? t.play.seat((actor === "black") === isSwapped ? 2 : 1) : t.colors[actor];
}

export function actionName(t: Texts, action: Action, { actor, opening }: TableView): string {
  if (action === "stay") return t.opening.stay(actor);
  if (action === "swap") return t.opening.swap(opposite(actor));
  if (action !== "other") return action;
  return opening?.step.kind === "swapOrTwoStones" ? t.opening.twoStones : t.opening.tenOffers;
}

export function messageOf(t: Texts, view: TableView): Message {
  const { board, options, opening, isEnginesTurn } = view;
  const isAlone = options.human !== "both";
  const last = board.steps.at(-1);
  const lastMove = last?.at && last.color ? t.play.played(last.color, last.at) : "";
  if (board.ending) {
    const { winner, reason } = board.ending;
    const detail = `${reason === "five" || reason === "foul" ? lastMove : ""} ${t.endings[reason]}`;
    if (!winner) return { title: t.play.draw, detail };
    if (!isAlone) return { title: t.play.wins(winner), detail, tone: "good" };
    return winner === options.human
      ? { title: t.play.youWin, detail, tone: "good" }
      : { title: t.play.amobaWins, detail, tone: "bad" };
  }
  if (isEnginesTurn) return { title: t.play.thinking, detail: opening ? t.opening.amobasStep : lastMove, tone: "busy" };
  const title = isAlone ? t.play.yourMove : t.play.toMove(actorName(t, view));
  // Nothing else would tell that Amoba has swapped, or has not.
  const colors =
    options.human !== "both" && options.opening && board.ply > 0 && board.ply < 8
      ? t.opening.youHold(options.human)
      : "";
  if (opening) return { title, detail: `${colors} ${stepText(t, opening)}` };
  return { title, detail: `${colors} ${lastMove || `${t.play.firstMove} ${t.ruleNotes[options.rule]}`}` };
}
