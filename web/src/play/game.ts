// The game in play, and all that changes it.

import { batch, signal } from "@preact/signals";
import { type Action, type Job, type Options, type Position, type Study, Table } from "../rules";
import { Desk, type Sheet } from "../store/desk";
import { ruleInHand } from "../store/settings";
import { type Hinting, pressed } from "../teach/hint";
import { attempt, guard, tell } from "../ui/notices";
import { clockOf } from "./clock";

function describe(table: Table): Sheet {
  const { board, options, isBegun } = table.view();
  const summary = { rule: options.rule, moves: board.ply, title: options.human === "both" ? "" : options.level };
  const [sgf, clock, isFinished] = [table.sgf(), clockOf(table), board.ending !== null];
  return { summary, state: table.state(), clock, isFinished, isBlank: !isBegun, edition: sgf, sgf: () => sgf };
}

const desk = new Desk<Table>(
  "game",
  {
    build: (sgf, entry) => Table.parse(sgf, entry.state, JSON.stringify(entry.clock ?? null)),
    describe,
    free: (table) => table.free(),
  },
  Table.usual(),
);

const startAnother = (): void => desk.start(Table.start(desk.work.view().options));

// A new visit goes on with an unfinished game, but not with one that is over.
if (!(await desk.restore()) && desk.work.view().board.ending) startAnother();

export const view = signal(desk.work.view());
export const clock = signal(clockOf(desk.work));
/** A step of an opening has no idea to name, and comes bare. */
export const hint = signal<"wanted" | Hinting | { action: Action } | null>(null);
/** Whether the game came from the shelf, and nobody has moved since. */
export const isOnlyOpened = signal(desk.isOnlyOpened);

export const saveClock = (): void => desk.save(false);

function show(isChange: boolean): void {
  desk.save(isChange);
  batch(() => {
    [view.value, clock.value] = [desk.work.view(), clockOf(desk.work)];
    [hint.value, isOnlyOpened.value] = [null, desk.isOnlyOpened];
  });
  ruleInHand.set(view.peek().options.rule);
}

async function replace(take: () => unknown): Promise<boolean> {
  if (!(await desk.mayLeave())) return false;
  await take();
  show(false);
  return true;
}

export const newGame = (options: Options): Promise<boolean> => replace(() => desk.start(Table.start(options)));

export const playFrom = (position: Position): Promise<boolean> =>
  replace(() => desk.start(Table.fromPosition(position, view.peek().options.level)));

export const openGame = (key: string): Promise<boolean> => replace(() => desk.open(key));

export async function discardGame(key: string): Promise<void> {
  if (key === desk.key) {
    startAnother();
    show(false);
  }
  await desk.discard(key);
}

const tried = (work: () => void): boolean => attempt("move", work);

export function play(action: Action): void {
  const refusal = desk.work.refusal(action);
  if (refusal) tell((t) => t.opening[refusal](action));
  else show(tried(() => desk.work.play(action)));
}

export function playEngine(actions: Action[], plies: number | null): void {
  guard("move", () => actions.forEach((action) => desk.work.playEngine(action, plies)));
  show(false);
}

/** The engine is asked once in a position, and each further press gives more away. */
export function askForHint(): void {
  const now = hint.value;
  hint.value = now && now !== "wanted" && "idea" in now ? pressed(now, now) : "wanted";
}

export function takeHint([action]: Action[]): void {
  const explained = action && desk.work.explain(action);
  hint.value = explained ? pressed(explained, null) : action ? { action } : null;
}

/** Taking moves back makes no game of its own. */
export const undo = (): void => show(tried(() => desk.work.undo()) && desk.hasEntry);

export const resign = (): void => show(tried(() => desk.work.resign()));

export function spend(millis: number): void {
  if (desk.work.spend(millis)) show(false);
  else clock.value = clockOf(desk.work);
}

export const ticking: Table["ticking"] = (...state) => desk.work.ticking(...state);
export const threat: Table["threat"] = () => desk.work.threat();
export const job = (): Job => desk.work.job();

/** The game for analysis, and the key by which that knows it again. */
export const asStudy = (): [Study, string] => [desk.work.study(), desk.key];
