// The user's books and collections. Each is kept as the file that it was, and read again on each visit.

import { type DBSchema, openDB } from "idb";
import { Library, type Query, Source, isBook } from "../../../wasm/files";
import { type Fault, faultOf } from "../messages";

interface Kept {
  time: number;
  contents: Blob;
  /** Only if the user has overruled the guess. */
  encoding: string | undefined;
}

interface Schema extends DBSchema {
  files: { key: string; value: Kept };
}

const database = () => openDB<Schema>("amoba-explorer", 1, { upgrade: (it) => void it.createObjectStore("files") });

let held: Library | undefined;
/** What went wrong with a file, by its name: it could not be read again, or could not be stored. */
const faults = new Map<string, Fault>();

async function stored(): Promise<(Kept & { name: string })[]> {
  const { store } = (await database()).transaction("files");
  const [names, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return values.map((value, index) => ({ name: names[index] ?? "", ...value })).sort((a, b) => a.time - b.time);
}

export async function library(): Promise<Library> {
  if (held) return held;
  held = Library.empty();
  // With the storage switched off, files still serve for this visit.
  for (const { name, contents, encoding } of await stored().catch(() => [])) {
    try {
      held.add(Source.parse(new Uint8Array(await contents.arrayBuffer()), name, encoding));
    } catch (error) {
      faults.set(name, faultOf(error));
    }
  }
  return held;
}

export const sources = {
  isBook,
  list: async () => ({ files: (await library()).sources(), faults: [...faults] }),
  survey: async (query: Query) => (await library()).survey(query),
  games: async (query: Query, most: number) => (await library()).games(query, most),
  sgf: async (game: number) => (await library()).sgf(game),

  async add(file: File, encoding?: string): Promise<void> {
    const [all, bytes] = [await library(), new Uint8Array(await file.arrayBuffer())];
    all.add(Source.parse(bytes, file.name, encoding));
    faults.delete(file.name);
    try {
      // A copy, since the user's own file may move or change.
      await (await database()).put("files", { time: Date.now(), contents: new Blob([bytes]), encoding }, file.name);
    } catch (error) {
      faults.set(file.name, faultOf(error));
    }
  },

  async remove(name: string): Promise<void> {
    (await library()).remove(name);
    faults.delete(name);
    await (await database()).delete("files", name);
  },
};
