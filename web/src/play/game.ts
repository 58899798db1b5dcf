// The game in play, and all that changes it.

import { batch, computed, signal } from "@preact/signals";
import { keep, log, ratings } from "../progress/ratings";
import { type Action, type Options, type Position, type Study, Table, type TableView, glanceAt } from "../rules";
import { newId } from "../store/database";
import { Desk, type Sheet } from "../store/desk";
import { orNothing } from "../store/json";
import { ruleInHand } from "../store/settings";
import { recall, remember } from "../store/tab";
import { type Entry, type GameFacts, type Shelved, list, load } from "../store/shelf";
import { ask } from "../ui/dialogs";
import { attempt, guard, launch, tell } from "../ui/notices";
import { clockOf } from "./clock";

function factsOf({ board: { ending }, options: { clock, isRated }, human }: TableView): GameFacts {
  return { human, result: ending ? (ending.winner ?? "draw") : "unfinished", clock, isRated };
}

function describe(table: Table): Sheet {
  const seen = table.view();
  const { board, options, isBegun } = seen;
  const title = options.human === "both" ? "" : options.level;
  const summary = { rule: options.rule, moves: board.ply, title, game: factsOf(seen) };
  const [sgf, clock, isFinished] = [table.sgf(), clockOf(table), board.ending !== null];
  return { summary, state: table.state(), clock, isFinished, isBlank: !isBegun, edition: sgf, sgf: () => sgf };
}

export const build = (sgf: string, entry: Entry): Table =>
  Table.parse(sgf, entry.state, JSON.stringify(entry.clock ?? null));

const desk = new Desk<Table>("game", { build, describe }, Table.usual());

const rate = (): void => keep(log.noteGame(desk.work, Date.now()));
export const suggestedGame = (): Options => log.suggestedGame(desk.work);
const startAnother = (): void => desk.start(Table.start(log.nextGame(desk.work, false), newId()));

const isReload = await desk.restore();
rate();
if (!isReload && desk.hasEntry && !desk.work.view().isUnfinished) startAnother();

export const view = signal(desk.work.view());
export const clock = signal(clockOf(desk.work));
export const wantsHint = computed(() => view.value.wantsHint);
/** Whether the game came from the shelf, and nobody has moved since. */
export const isOnlyOpened = signal(desk.isOnlyOpened);

/** What a rated game that is over has done to the rating. */
export const standing = computed(() =>
  view.value.board.ending && ratings.value.games.length > 0 ? log.standing(desk.work) : undefined,
);

/** The rated game in hand has gone on in another tab, so this copy is unrated. */
export const isBehind = signal(false);

const otherTabs = new BroadcastChannel("amoba/rated");
otherTabs.onmessage = ({ data }: MessageEvent<string>) => {
  if (!desk.work.fallBehind(data)) return;
  isBehind.value = true;
  show(false);
};

export const saveClock = (): void => desk.save(false);

function show(isChange: boolean): void {
  desk.save(isChange);
  batch(() => {
    rate();
    [view.value, clock.value, isOnlyOpened.value] = [desk.work.view(), clockOf(desk.work), desk.isOnlyOpened];
  });
  const { options, ratedId } = view.peek();
  if (isChange && ratedId !== null) otherTabs.postMessage(ratedId);
  ruleInHand.set(options.rule);
}

async function replace(take: () => unknown): Promise<boolean> {
  if (!(await desk.mayLeave())) return false;
  await take();
  isBehind.value = false;
  show(false);
  return true;
}

/** The id of the rated game that the user has last agreed to leave. */
let agreed = recall("left") as string | undefined;

/** The rated game that a first move in this one would cost, unless the user has agreed to that. */
function leftUnasked(table: Table): string | undefined {
  const id = log.gameLeftFor(table);
  return id === agreed ? undefined : id;
}

async function askToLeave(id: string): Promise<boolean> {
  const isSure = await ask((t) => [t.play.confirmLeave, t.play.leaveYes]);
  if (isSure) remember("left", (agreed = id));
  return isSure;
}

export async function newGame(options: Options): Promise<boolean> {
  const table = Table.start(options, newId());
  const left = log.gameLeftFor(table);
  const isStarted = (!left || (await askToLeave(left))) && (await replace(() => desk.start(table)));
  if (!isStarted) table.free();
  return isStarted;
}

export const playAgain = (): void => launch("newGame", () => newGame(log.nextGame(desk.work, true)));

export const playFrom = (position: Position): Promise<boolean> =>
  replace(() => desk.start(Table.fromPosition(position, view.peek().options.level)));

export const openGame = (key: string): Promise<boolean> => replace(() => desk.open(key));

/** Nothing if the stored game cannot be read. */
async function storedView(key: string, entry: Entry): Promise<TableView | undefined> {
  const sgf = (await load(key))?.sgf ?? "";
  return orNothing(() => glanceAt(build(sgf, entry)));
}

/** An older entry gets its facts from the game itself. */
export async function listGames(): Promise<Shelved[]> {
  const all = await list("game");
  const complete = async ({ key, entry }: Shelved) => {
    if (!entry || entry.summary.game) return;
    const seen = await storedView(key, entry);
    if (seen) [entry.summary.game, entry.isFinished] = [factsOf(seen), seen.board.ending !== null];
  };
  await Promise.all(all.map(complete));
  return all;
}

async function ratedIdOf({ key, entry }: Shelved): Promise<string | undefined> {
  if (!entry?.summary.game?.isRated || entry.isFinished) return undefined;
  return (await storedView(key, entry))?.ratedId ?? undefined;
}

/** The id of the rated game that is lost if this entry is deleted. */
export async function lostWith(key: string): Promise<string | undefined> {
  const all = await list("game");
  const ids = await Promise.all(all.map(ratedIdOf));
  const id = ids[all.findIndex((other) => other.key === key)];
  const kept = all.flatMap((other, index) => (other.key === key ? [] : (ids[index] ?? [])));
  return id && log.isLostWith(id, kept) ? id : undefined;
}

export async function discardGame(key: string): Promise<void> {
  const lost = await lostWith(key);
  if (lost) keep(log.giveUp(lost, Date.now()));
  if (key === desk.key) {
    startAnother();
    isBehind.value = false;
    show(false);
  }
  await desk.discard(key);
}

export function play(action: Action): void {
  const refusal = desk.work.refusal(action);
  const left = leftUnasked(desk.work);
  if (refusal) tell((t) => t.opening[refusal](action));
  else if (left) void askToLeave(left).then((isSure) => isSure && play(action));
  else show(attempt("move", () => desk.work.play(action)));
}

export function playEngine(actions: Action[], plies: number | null): void {
  guard("move", () => actions.forEach((action) => desk.work.playEngine(action, plies)));
  show(false);
}

export function askForHint(): void {
  guard("move", () => desk.work.askForHint());
  view.value = desk.work.view();
}

export function takeHint(action?: Action): void {
  desk.work.takeHint(action);
  view.value = desk.work.view();
}

/** Taking moves back makes no game of its own. */
export const undo = (): void => show(attempt("move", () => desk.work.undo()) && desk.hasEntry);

export function resign(): void {
  // Amoba may have ended the game while the user was asked.
  if (view.value.canResign) show(attempt("move", () => desk.work.resign()));
}

export function spend(millis: number): void {
  if (desk.work.spend(millis)) show(false);
  else clock.value = clockOf(desk.work);
}

export const ticking: Table["ticking"] = (...state) => desk.work.ticking(...state);
export const job: Table["job"] = () => desk.work.job();

/** The game for analysis, and the key by which that knows it again. */
export const asStudy = (): [Study, string] => [desk.work.study(), desk.key];
