// A game's state in words.

import { opposite } from "../board/geometry";
import type { Texts } from "../i18n/en";
import { endingText } from "../board/endings";
import { type Action, type Color, type OpeningView, type TableView, isUsersWin } from "../rules";
import type { Message } from "../ui/Status";

export function stepText(t: Texts, { step, number }: OpeningView): string {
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

/** Players are numbered from the one who started. */
export const seatName = (t: Texts, { starter }: TableView, color: Color) => t.play.seat(color === starter ? 1 : 2);

/** With two players, the name of who is to act. In an opening, their colours may yet change. */
function actorName(t: Texts, view: TableView): string {
  return view.opening ? seatName(t, view, view.actor) : t.colors[view.actor];
}

export function actionName(t: Texts, action: Action, { actor, addsTwoStones }: TableView): string {
  if (action === "stay") return t.opening.stay(actor);
  if (action === "swap") return t.opening.swap(opposite(actor));
  if (action !== "other") return action;
  return addsTwoStones ? t.opening.twoStones : t.opening.tenOffers;
}

/** What the other player has chosen, which the board does not show. */
function news(t: Texts, view: TableView): string {
  const { choices, options, actor } = view;
  const who = options.human === "both" ? seatName(t, view, opposite(actor)) : t.opening.amoba;
  // A number is told with the step that follows.
  const told = choices.filter(([action]) => !Number(action));
  const said = told.map(([action, english]) => t.opening.chose(who, { ...view, action, english }));
  const isSettled = choices.some(([action]) => action === "swap" || action === "stay");
  return [...said, isSettled && options.human !== "both" ? t.opening.youHold(actor) : ""].join(" ");
}

/** Why a player may be asked for a stone of the other colour. */
function role(t: Texts, { stonesInTurn }: OpeningView): string {
  return stonesInTurn === 3 ? t.opening.laysThree : stonesInTurn === 2 ? t.opening.laysTwo : "";
}

export function messageOf(t: Texts, view: TableView): Message {
  const { board, options, opening, isEnginesTurn } = view;
  const isAlone = options.human !== "both";
  const last = board.steps.at(-1);
  const lastMove = last?.at && last.color ? t.play.played(last.color, last.at) : "";
  if (board.ending) {
    const { winner, reason } = board.ending;
    const detail = `${reason === "five" || reason === "foul" ? lastMove : ""} ${endingText(t, board.ending)}`;
    if (!winner) return { title: t.play.draw, detail };
    const isWon = isUsersWin(view.human, winner);
    if (isWon === undefined) return { title: t.play.wins(winner), detail, tone: "good" };
    return isWon ? { title: t.play.youWin, detail, tone: "good" } : { title: t.play.amobaWins, detail, tone: "bad" };
  }
  if (isEnginesTurn) return { title: t.play.thinking, detail: opening ? t.opening.amobasStep : lastMove, tone: "busy" };
  const title = isAlone ? t.play.yourMove : t.play.toMove(actorName(t, view));
  if (view.promise !== null) return { title, detail: `${lastMove} ${t.play.promise(view.promise)}` };
  if (opening) return { title, detail: `${news(t, view)} ${role(t, opening)} ${stepText(t, opening)}` };
  return { title, detail: `${news(t, view)} ${lastMove || `${t.play.firstMove} ${t.ruleNotes[options.rule]}`}` };
}
