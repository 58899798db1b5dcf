// The part of the binding that reads and writes files. It is loaded when first needed.

import load, { Collection, type Notice, convert, encodings } from "../../wasm/files";
import url from "../../wasm/files_bg.wasm?url";

export type { Collection, Notice };
/** Only once a file has been read. */
export { encodings };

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
export async function readGames(bytes: Uint8Array, name: string, encoding?: string): Promise<Collection> {
  await ready();
  return Collection.parse(bytes, name, encoding);
}

/** The bytes of a file with this name. SGF needs nothing loaded, so it can always be saved. */
export async function writeGame(sgf: string, name: string): Promise<BlobPart> {
  if (name.endsWith(".sgf")) return sgf;
  await ready();
  return convert(sgf, name) as BlobPart;
}
