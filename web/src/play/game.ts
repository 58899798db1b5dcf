// The game in play, and all that changes it.

import { batch, signal } from "@preact/signals";
import { opposite } from "../board/geometry";
import { type Action, type Job, type Options, type Position, type Study, Table, type TableView } from "../rules";
import { Desk } from "../store/shelf";
import { attempt } from "../ui/notices";
import { type Clock, type TimeControl, parseClock, press, rewind, startClock } from "./clock";

const USUAL: Options = { rule: "freestyle", side: 15, human: "black", level: "beginner", opening: null };

interface Game {
  table: Table;
  clock: Clock | null;
}

const desk = new Desk<Game>("game", (entry) => ({ clock: parseClock(entry.clock), table: Table.parse(entry.body) }));

function fresh(options: Options, control: TimeControl | null): Game {
  return { table: Table.start(options), clock: control && startClock(control) };
}

/** The options that a game started with, before any swap. */
export function optionsOf({ options, isSwapped }: TableView): Options {
  return { ...options, human: isSwapped && options.human !== "both" ? opposite(options.human) : options.human };
}

/** A new visit goes on with an unfinished game, but not with one that is over. */
function firstGame(): Game {
  const restored = desk.restore();
  if (!restored) return fresh(USUAL, null);
  const last = restored.work.table.view();
  if (restored.isReload || !last.board.ending) return restored.work;
  desk.clear();
  return fresh(optionsOf(last), restored.work.clock);
}

const first = firstGame();
let table = first.table;

export const view = signal(table.view());
export const clock = signal(first.clock);
export const hint = signal<"wanted" | Action[] | null>(null);

export function save(): void {
  const { board, options } = view.peek();
  const summary = { rule: options.rule, moves: board.ply, title: options.human === "both" ? "" : options.level };
  desk.save({ summary, body: table.write(), clock: clock.peek() }, board.position.stones.length === 0);
}

function change(work: () => void): void {
  batch(() => {
    attempt((t) => t.errors.move, work);
    view.value = table.view();
    hint.value = null;
    save();
  });
}

function replace(game: Game): void {
  change(() => {
    table.free();
    [table, clock.value] = [game.table, game.clock];
  });
}

export function newGame(options: Options, control: TimeControl | null): void {
  const game = fresh(options, control);
  desk.clear();
  replace(game);
}

export function playFrom(position: Position): void {
  const game = { table: Table.fromPosition(position, view.peek().options.level), clock: null };
  desk.clear();
  replace(game);
}

export function openGame(key: string): void {
  replace(desk.open(key));
}

function takeTurn(work: () => void): void {
  const { actor, opening } = view.peek();
  change(() => {
    work();
    if (clock.value && !opening) clock.value = press(clock.value, actor, table.view().board.ply);
  });
}

export const play = (action: Action): void => takeTurn(() => table.play(action));

export const playEngine = (actions: Action[]): void =>
  takeTurn(() => actions.forEach((action) => table.playEngine(action)));

export function undo(): void {
  change(() => {
    table.undo();
    clock.value &&= rewind(clock.value, table.view().board.ply);
  });
}

export const resign = (): void => change(() => table.resign());
export const flag = (): void => change(() => table.flag());
export const job = (): Job => table.job();
export const asStudy = (): Study => table.study();
