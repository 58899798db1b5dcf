// A repertoire for each rule and board, in the page's own database.
//
// A change is stored under a new key, and takes away only the keys that it was made from. So two tabs that write at
// once, or a backup, leave several copies, and the next reading merges them.

import { type Change, type Color, Drill, type Position, Repertoire } from "../../../wasm/files";
import { newId, transact, under } from "../../store/database";
import { type Fault, faultOf } from "../messages";
import { library } from "./sources";

interface Held {
  start: string;
  repertoire: Repertoire;
  /** All the keys that there were, and those that could be read. The others are left as they are. */
  keys: string[];
  read: string[];
  fault?: Fault;
}

let held: Held | undefined;
let drill: Drill | undefined;

const now = (): number => Date.now() / 1000;

function forget(): void {
  held?.repertoire.free();
  held = undefined;
}

async function open(board: Position): Promise<Held> {
  const start = `repertoire/${board.rule}-${board.width}x${board.height}/`;
  const texts = await transact("readonly", (store) => under(store, start));
  const keys = [...texts.keys()];
  if (held?.start === start && held.keys.join() === keys.join()) return held;
  forget();
  held = { start, repertoire: Repertoire.empty(board), keys, read: [] };
  for (const [key, text] of texts) {
    try {
      const copy = Repertoire.parse(new TextEncoder().encode(text));
      held.repertoire.merge(copy);
      copy.free();
      held.read.push(key);
    } catch (error) {
      held.fault = faultOf(error);
    }
  }
  return held;
}

/** What cannot be stored is not done. */
async function rewrite<T>(board: Position, work: (repertoire: Repertoire) => T): Promise<T> {
  const own = await open(board);
  try {
    const [result, text, key] = [work(own.repertoire), own.repertoire.write(), own.start + newId()];
    await transact("readwrite", (store) =>
      Promise.all([store.put(text, key), ...own.read.map((it) => store.delete(it))]),
    );
    own.keys = [...own.keys.filter((it) => !own.read.includes(it)), key].sort();
    own.read = [key];
    return result;
  } catch (error) {
    forget();
    throw error;
  }
}

export const repertoires = {
  async view(position: Position, line: string, color: Color) {
    const { repertoire, fault } = await open(position);
    return { ...repertoire.view(position, line, color, now()), fault };
  },

  async change(change: Change, position: Position, color: Color): Promise<number> {
    const files = await library();
    return rewrite(position, (repertoire) => repertoire.change(change, position, color, files));
  },

  write: async (board: Position) => (await open(board)).repertoire.write(),

  /** Adds a file's moves to the repertoire of its own rule and board, and gives that board. */
  async take(file: File): Promise<Position> {
    const other = Repertoire.parse(new Uint8Array(await file.arrayBuffer()));
    const board = other.board();
    await rewrite(board, (repertoire) => repertoire.merge(other)).finally(() => other.free());
    return board;
  },

  async startDrill(board: Position, color: Color) {
    const next = Drill.start((await open(board)).repertoire, color, now());
    drill?.free();
    return (drill = next).view();
  },

  drill: () => drill?.view(),

  /** With no point, it gives up. `expected` is empty after a right answer. */
  async answer(board: Position, point?: string) {
    const own = drill;
    if (!own) throw new Error("the drill is over");
    const expected = await rewrite(board, (repertoire) => own.answer(repertoire, point, now()));
    return { ...own.view(), expected };
  },
};
