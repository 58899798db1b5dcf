// The engine as the page sees it: one job at a time, in one worker or divided among several.

import { signal } from "@preact/signals";
import type { Finding, Job } from "../../wasm/worker";
import url from "../../wasm/worker_bg.wasm?url";
// Its download starts once the board's has ended, so that the board has the whole line.
import "../rules";
import { complain, resolve } from "../ui/notices";
import { type Handlers, Seat } from "./seat";

/** A reply that came with the user's own stone would be easy to miss. */
export const LEAST_REPLY_MILLIS = 350;
const RETRY_MILLIS = 30_000;
/** Each has its own net and tables, which a phone must find room for. */
const MOST_WORKERS = 4;

/** How many jobs can run side by side. */
export const WORKERS = Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 1);

type Found<Kind> = Extract<Finding, { kind: Kind }>;

export const engineState = signal<"loading" | "ready" | "failed">("loading");

let module: WebAssembly.Module | undefined;
const main = new Seat(giveUp);
/** The first, and those that help it with the job in hand. */
const seats = new Set([main]);

export async function loadEngine(): Promise<void> {
  engineState.value = "loading";
  try {
    module ??= await WebAssembly.compileStreaming(fetch(url));
    for (const seat of seats) seat.open(module);
    engineState.value = "ready";
    resolve("engine");
  } catch (error) {
    giveUp(error);
  }
}

function only<Kind extends Finding["kind"]>(kind: Kind | Kind[], handlers: Handlers<Found<Kind>>): Handlers<Finding> {
  const onFound = (finding: Finding, isFinal: boolean) => {
    if ([kind].flat().some((it) => it === finding.kind)) handlers.onFound(finding as Found<Kind>, isFinal);
  };
  return { ...handlers, onFound };
}

/** Starts a job in place of any other, and returns what stops it. */
export function think<Kind extends Finding["kind"]>(
  job: Job,
  kind: Kind | Kind[],
  handlers: Handlers<Found<Kind>>,
): () => void {
  return main.run(job, only(kind, handlers));
}

/** The same beside any other job, in a worker that ends with it and so frees its memory. */
export function thinkAside<Kind extends Finding["kind"]>(
  job: Job,
  kind: Kind | Kind[],
  given: Handlers<Found<Kind>>,
): () => void {
  const [handlers, helper] = [only(kind, given), new Seat(giveUp)];
  const dismiss = () => seats.delete(helper) && helper.close();
  seats.add(helper);
  if (module) helper.open(module);
  helper.run(job, {
    ...handlers,
    onFound: (finding, isFinal) => {
      if (isFinal) dismiss();
      handlers.onFound(finding, isFinal);
    },
  });
  return dismiss;
}

/** The same for the parts of a job, each in a worker. */
export function thinkTogether<Kind extends Finding["kind"]>(
  parts: Job[],
  kind: Kind,
  handlersOf: (part: number) => Handlers<Found<Kind>>,
): () => void {
  const stops = parts.map((job, part) => (part === 0 ? think : thinkAside)(job, kind, handlersOf(part)));
  return () => stops.forEach((stop) => stop());
}

/** The same for a move, which is held back until `millis` have passed. */
export function thinkAtLeast<Kind extends Finding["kind"]>(
  millis: number,
  job: Job,
  kind: Kind,
  handlers: Handlers<Found<Kind>>,
): () => void {
  const due = performance.now() + millis;
  let timer: number | undefined;
  const stop = think(job, kind, {
    ...handlers,
    onFound: (...found) => (timer = window.setTimeout(() => handlers.onFound(...found), due - performance.now())),
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}

function giveUp(cause: unknown): void {
  engineState.value = "failed";
  complain("engine", cause, "engine");
}

/** The network may have come back. */
function retryDownload(): void {
  if (!module && engineState.peek() === "failed") void loadEngine();
}

void loadEngine();
addEventListener("online", retryDownload);
setInterval(retryDownload, RETRY_MILLIS);
