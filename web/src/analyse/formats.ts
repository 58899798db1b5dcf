// The part of the binding that writes files. It is loaded when first needed, and not
// in the worker, where saving would wait for a large file to be read.

import load, { convert, diagram } from "../../wasm/files";
import url from "../../wasm/files_bg.wasm?url";

let loading: Promise<unknown> | undefined;

async function ready(): Promise<void> {
  try {
    await (loading ??= load({ module_or_path: url }));
  } catch (error) {
    loading = undefined;
    throw error;
  }
}

/** The bytes of a file with this name. SGF needs nothing loaded, so it can always be saved. */
export async function writeGame(sgf: string, name: string): Promise<BlobPart> {
  if (name.endsWith(".sgf")) return sgf;
  await ready();
  return convert(sgf, name) as BlobPart;
}

/** The position of a link, in SVG. */
export async function draw(link: string, turn: number): Promise<string> {
  await ready();
  return diagram(link, turn);
}
