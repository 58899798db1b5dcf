// The game in play, and all that changes it.

import { batch, signal } from "@preact/signals";
import { opposite } from "../board/geometry";
import { type Action, type Job, type Options, type Position, type Study, Table, type TableView } from "../rules";
import { Desk, type Sheet } from "../store/desk";
import { ruleInHand } from "../store/settings";
import { attempt, guard } from "../ui/notices";
import { type Clock, type TimeControl, parseClock, press, rewind, startClock } from "./clock";

const USUAL: Options = { rule: "freestyle", side: 15, human: "black", level: "beginner", opening: null };

interface Game {
  table: Table;
  clock: Clock | null;
}

function fresh(options: Options, control: TimeControl | null): Game {
  return { table: Table.start(options), clock: control && startClock(control) };
}

function describe({ table, clock }: Game): Sheet {
  const { board, options, isBegun } = table.view();
  const summary = { rule: options.rule, moves: board.ply, title: options.human === "both" ? "" : options.level };
  const [sgf, isFinished] = [table.sgf(), board.ending !== null];
  return { summary, state: table.state(), clock, isFinished, isBlank: !isBegun, edition: sgf, sgf: () => sgf };
}

const desk = new Desk<Game>(
  "game",
  {
    build: (sgf, entry) => ({ clock: parseClock(entry.clock), table: Table.parse(sgf, entry.state) }),
    describe,
    free: ({ table }) => table.free(),
  },
  fresh(USUAL, null),
);

/** The options that a game started with, before any swap. */
export function optionsOf({ options, isSwapped }: TableView): Options {
  return { ...options, human: isSwapped && options.human !== "both" ? opposite(options.human) : options.human };
}

function startAnother(): void {
  desk.start(fresh(optionsOf(desk.work.table.view()), desk.work.clock));
}

// A new visit goes on with an unfinished game, but not with one that is over.
if (!(await desk.restore()) && desk.work.table.view().board.ending) startAnother();

export const view = signal(desk.work.table.view());
export const clock = signal(desk.work.clock);
export const hint = signal<"wanted" | Action[] | null>(null);
/** Whether the game came from the shelf, and nobody has moved since. */
export const isOnlyOpened = signal(desk.isOnlyOpened);

export function setClock(next: Clock | null): void {
  clock.value = desk.work.clock = next;
}

export const saveClock = (): void => desk.save(false);

function show(isChange: boolean): void {
  desk.save(isChange);
  batch(() => {
    [view.value, clock.value] = [desk.work.table.view(), desk.work.clock];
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

export const newGame = (options: Options, control: TimeControl | null): Promise<boolean> =>
  replace(() => desk.start(fresh(options, control)));

export const playFrom = (position: Position): Promise<boolean> =>
  replace(() => desk.start({ table: Table.fromPosition(position, view.peek().options.level), clock: null }));

export const openGame = (key: string): Promise<boolean> => replace(() => desk.open(key));

export async function discardGame(key: string): Promise<void> {
  if (key === desk.key) {
    startAnother();
    show(false);
  }
  await desk.discard(key);
}

function takeTurn(work: (table: Table) => void): void {
  const { actor, opening } = view.peek();
  const game = desk.work;
  work(game.table);
  if (!opening) game.clock &&= press(game.clock, actor, game.table.view().board.ply);
}

export function play(action: Action): void {
  show(
    attempt(
      (t) => t.errors.move,
      () => takeTurn((table) => table.play(action)),
    ),
  );
}

export function playEngine(actions: Action[]): void {
  guard(
    (t) => t.errors.move,
    () => takeTurn((table) => actions.forEach((action) => table.playEngine(action))),
  );
  show(false);
}

export function undo(): void {
  const game = desk.work;
  const isUndone = attempt(
    (t) => t.errors.move,
    () => game.table.undo(),
  );
  if (isUndone) game.clock &&= rewind(game.clock, game.table.view().board.ply);
  // Taking moves back makes no game of its own.
  show(isUndone && desk.hasEntry);
}

export const resign = (): void =>
  show(
    attempt(
      (t) => t.errors.move,
      () => desk.work.table.resign(),
    ),
  );

export function flag(): void {
  desk.work.table.flag();
  show(false);
}

export const job = (): Job => desk.work.table.job();

/** The game for analysis, and the key by which that knows it again. */
export const asStudy = (): [Study, string] => [desk.work.table.study(), desk.key];
