// The part of the binding that reads and writes files. It is loaded when first needed.

import load, { Collection, convert } from "../../wasm/files";
import url from "../../wasm/files_bg.wasm?url";

export type { Collection };

let loading: Promise<unknown> | undefined;

async function ready(): Promise<void> {
  try {
    await (loading ??= load({ module_or_path: url }));
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

/** Pasted text has no name. */
export async function readGames(bytes: Uint8Array, name: string): Promise<Collection> {
  await ready();
  return Collection.parse(bytes, name);
}

/** The bytes of a file with this name. SGF needs nothing loaded, so it can always be saved. */
export async function writeGame(sgf: string, name: string): Promise<BlobPart> {
  if (name.endsWith(".sgf")) return sgf;
  await ready();
  return convert(sgf, name) as BlobPart;
}
