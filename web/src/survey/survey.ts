// The review of many games. Each game's is stored as it ends, and serves any later batch that has the game.

import { batch as together, signal } from "@preact/signals";
import type { Outline } from "../../wasm/files";
import { WORKERS, thinkAside } from "../engine/client";
import { call } from "../reader/client";
import type { Fault, Member } from "../reader/messages";
import { type BriefView, type Study, Survey, type Trainer } from "../rules";
import { askToPersist, complainOfStorage, put, transact } from "../store/database";
import { orNothing } from "../store/json";
import { complain } from "../ui/notices";
import { BATCH_KEY, type Batch, loadBatch, saveBatch } from "./batch";

/** The page's own engine keeps a core, so that play and puzzles go on meanwhile. */
const REVIEWERS = Math.max(1, WORKERS - 1);
const REVIEWS = "survey/review/";

export interface Row extends Member {
  /** A game has one, or else a reason why it is left out. */
  outline?: Outline;
  fault?: Fault;
  /** The text of its review, and what that comes to. */
  reviewed?: string;
  brief?: BriefView;
}

let survey = Survey.empty();

export const batch = signal<Batch | null>(null);
export const rows = signal<Row[]>([]);
export const digest = signal(survey.view());
/** How far each review in hand has come, by its key. */
export const running = signal(new Map<string, number>());

const stops = new Map<string, () => void>();
/** Those that the engine has refused since the last start. */
const refused = new Set<string>();

function setShare(key: string, share: number | null): void {
  const next = new Map(running.peek());
  if (share === null) next.delete(key);
  else next.set(key, share);
  running.value = next;
}

/** A review that cannot be read is made again. */
function counted(row: Row, reviewed: string | undefined): Row {
  const brief = reviewed !== undefined && orNothing(() => survey.add(reviewed, row.sides));
  return brief ? { ...row, reviewed, brief } : row;
}

function end(key: string, reviewed?: string): void {
  stops.get(key)?.();
  stops.delete(key);
  together(() => {
    setShare(key, null);
    rows.value = rows.peek().map((row) => (row.outline?.key === key ? counted(row, reviewed) : row));
    digest.value = survey.view();
    if (!rows.peek().some((row) => row.outline?.key === key && row.brief)) refused.add(key);
    employ();
  });
}

function employ(): void {
  const rule = batch.peek()?.rule;
  for (const { outline, sgf, brief } of rows.peek()) {
    if (!rule || stops.size >= REVIEWERS) return;
    if (!outline || sgf === null || brief || stops.has(outline.key) || refused.has(outline.key)) continue;
    const { key } = outline;
    setShare(key, 0);
    const stop = thinkAside({ kind: "reviewGame", sgf, rule }, ["reviewing", "reviewed"], {
      onFound: (finding) => {
        if (finding.kind === "reviewing") {
          setShare(key, finding.share);
          return;
        }
        put(REVIEWS + key, finding.text);
        askToPersist();
        end(key, finding.text);
      },
      onRefused: () => end(key),
    });
    stops.set(key, stop);
  }
}

export function start(): void {
  refused.clear();
  employ();
}

export function stop(): void {
  for (const dismiss of stops.values()) dismiss();
  stops.clear();
  running.value = new Map();
}

async function show(next: Batch | null): Promise<void> {
  const outlined: Row[] = next ? await call("outlineGames", next.games, next.rule) : [];
  const stored = await transact("readonly", (store) =>
    Promise.all(outlined.map(async ({ outline }) => outline && store.get(REVIEWS + outline.key))),
  ).catch(complainOfStorage);
  // The storage may be full or off.
  const inHand = new Map(rows.peek().map((row) => [row.outline?.key, row.reviewed]));
  together(() => {
    stop();
    survey.free();
    survey = Survey.empty();
    rows.value = outlined.map((row, index) => counted(row, inHand.get(row.outline?.key) ?? stored?.[index]));
    [batch.value, digest.value] = [next, survey.view()];
  });
}

/** Takes these games in place of the last, and reviews those that have no review yet. */
export async function review(next: Batch): Promise<void> {
  await show(next);
  saveBatch(next);
  start();
}

/** Deletes every stored review, and the copies of the games. */
export async function forget(): Promise<void> {
  await show(null);
  await transact("readwrite", (store) =>
    Promise.all([store.delete(BATCH_KEY), store.delete(IDBKeyRange.bound(REVIEWS, `${REVIEWS}\uffff`))]),
  );
}

export const trainer = (): Trainer => survey.trainer();

export const studyOf = ({ sgf, reviewed }: Row): Study =>
  Survey.study(sgf ?? "", batch.peek()?.rule ?? "", reviewed ?? "");

await loadBatch()
  .then(show)
  .catch((error: unknown) => complain("stored", error, "stored"));
