// The games and analyses that the browser keeps. No tab overwrites what it has not read.

import { attempt } from "../ui/notices";
import { isRecord, keysUnder, read, unwrap, write } from "./storage";

const VERSION = 1;

export type Shelf = "game" | "analysis";

export interface Entry {
  /** For the list. */
  summary: { rule: string; moves: number; title: string };
  /** What the binding wrote. It has its own version. */
  body: string;
  clock?: unknown;
}

export interface Shelved {
  key: string;
  time: number;
  /** None if it cannot be read. */
  summary: Entry["summary"] | null;
}

function parse(text: string): Entry & { time: number } {
  const { summary, body, clock, time } = unwrap(text, VERSION);
  const { rule, moves, title } = isRecord(summary) ? summary : {};
  const hasSummary = typeof rule === "string" && typeof moves === "number" && typeof title === "string";
  if (!hasSummary || typeof body !== "string" || typeof time !== "number" || isNaN(new Date(time).getTime())) {
    throw new Error("a field is missing");
  }
  return { summary: { rule, moves, title }, body, clock, time };
}

/** The newest first. */
export function list(shelf: Shelf): Shelved[] {
  const describe = (key: string): Shelved => {
    try {
      const { time, summary } = parse(read(key) ?? "");
      return { key, time, summary };
    } catch {
      return { key, time: 0, summary: null };
    }
  };
  return keysUnder(`${shelf}/`)
    .map(describe)
    .sort((a, b) => b.time - a.time);
}

export function discard(key: string): void {
  write(key, null);
}

/** The one entry of a shelf that this tab works on. */
export class Desk<T> {
  private key: string | null = null;
  /** The entry as this tab last read or wrote it. */
  private text: string | null = null;

  constructor(
    private readonly shelf: Shelf,
    private readonly build: (entry: Entry) => T,
  ) {}

  /** What this tab had before a reload, or else what any tab last worked on. */
  restore(): { work: T; isReload: boolean } | undefined {
    const own = read(`tab/${this.shelf}`, "sessionStorage");
    const key = own === null ? read(`last/${this.shelf}`) : read(`tab/${this.shelf}-key`, "sessionStorage");
    const text = own ?? (key === null ? null : read(key));
    const work =
      text === null
        ? undefined
        : attempt(
            (t) => t.errors.stored,
            () => this.take(key, text),
          );
    return work === undefined ? undefined : { work, isReload: own !== null };
  }

  /** Takes an entry from the shelf, or throws. */
  open(key: string): T {
    const text = read(key);
    if (text === null) throw new Error("it has been deleted");
    return this.take(key, text);
  }

  /** Leaves the entry on the shelf. The next save starts another. */
  clear(): void {
    [this.key, this.text] = [null, null];
  }

  /** Whether it was stored. A blank entry is kept only for a reload. */
  save(entry: Entry, isBlank: boolean): boolean {
    const text = JSON.stringify({ version: VERSION, time: Date.now(), ...entry });
    // Another tab has changed or deleted it, so from here on there are two.
    if (this.key !== null && read(this.key) !== this.text) this.key = null;
    if (!isBlank) this.key ??= `${this.shelf}/${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
    const isStored = this.key === null || write(this.key, text);
    if (isStored) {
      this.text = text;
      write(`last/${this.shelf}`, this.key);
    }
    write(`tab/${this.shelf}`, text, "sessionStorage");
    write(`tab/${this.shelf}-key`, this.key, "sessionStorage");
    return isStored;
  }

  private take(key: string | null, text: string): T {
    const work = this.build(parse(text));
    [this.key, this.text] = [key, text];
    return work;
  }
}
