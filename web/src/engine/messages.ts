// What the page and the worker say to each other.

import type { Finding, Job } from "../../wasm/worker";

export type Request =
  | { kind: "start"; module: WebAssembly.Module }
  /** The job is wanted for as long as `ticket`, a blob's URL, can be read. */
  | { kind: "run"; ticket: string; job: Job; file: Uint8Array };

export type Reply =
  | { kind: "progress" | "done"; ticket: string; finding: Finding }
  | { kind: "refused" | "panicked"; ticket: string; cause: string }
  | { kind: "alive" | "stopped"; ticket: string };

/** How often a working engine speaks. */
export const HEARTBEAT_MILLIS = 500;
