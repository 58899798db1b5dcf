// What the page and the worker that reads files say to each other.

import type { Color } from "../../wasm/files";

/** One of the games that are reviewed together. */
export interface Member {
  /** Its place in the file. */
  number: number;
  /** None if it cannot be read. */
  sgf: string | null;
  /** Those whose moves count. */
  sides: Color[];
}

/** An error, in a form that every browser can send whole. */
export interface Fault {
  name: string;
  message: string;
  cause?: unknown;
}

export interface Request {
  id: number;
  name: string;
  given: unknown[];
}

export interface Reply {
  id: number;
  result?: unknown;
  fault?: Fault;
}

export function faultOf(thrown: unknown): Fault {
  // Rust traps both where it panics and where it can get no more memory.
  if (thrown instanceof WebAssembly.RuntimeError)
    return { name: "Error", message: "the memory ran out, or the reader has a fault" };
  const { name, message, cause } = thrown instanceof Error ? thrown : new Error(String(thrown));
  return { name, message, cause };
}

export const errorOf = (fault: Fault): Error => Object.assign(new Error(), fault);
