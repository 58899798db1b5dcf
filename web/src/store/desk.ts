// The one game or analysis that a tab works on, and its way to the shelf and back.

import { ask } from "../ui/dialogs";
import { complain, resolve } from "../ui/notices";
import { askToPersist, complainOfStorage, newId, put, transact } from "./database";
import { type Slip, file, newSlip, settle } from "./filing";
import {
  type Entry,
  type Shelf,
  discard,
  lastKey,
  list,
  load,
  parseEntry,
  readEntry,
  treeKey,
  writeEntry,
} from "./shelf";
import { recall, remember } from "./tab";

/** A longer SGF is too much to write at each key press, or for the tab's own storage. */
const LARGE_TREE = 250_000;
const LARGE_TREE_PAUSE_MILLIS = 800;

/** A piece of work as it is now. */
export interface Sheet extends Pick<Entry, "summary" | "state" | "clock" | "isFinished"> {
  isBlank: boolean;
  /** It changes whenever the SGF does. */
  edition: unknown;
  sgf: () => string;
}

export interface Kind<Work> {
  build: (sgf: string, entry: Entry) => Work;
  describe: (work: Work) => Sheet;
}

/** What a reload starts from. */
interface Copy {
  slip: Slip;
  entry: Entry;
  sgf?: string;
  isOnlyOpened: boolean;
}

interface Held<Work> extends Required<Copy> {
  work: Work;
  edition: unknown;
}

const desks = new Set<Pick<Desk<never>, "flush">>();

/** Has `flushDesks` wait for this too. */
export const enlist = (holder: Pick<Desk<never>, "flush">): void => void desks.add(holder);

/** Waits until all work in hand is stored. It gives the values that the database would not take. */
export async function flushDesks(): Promise<[string, string][]> {
  return (await Promise.all([...desks].map((desk) => desk.flush()))).flat();
}

export class Desk<Work extends { free: () => void }> {
  private held: Held<Work>;
  private isChanged = false;
  private hasFailed = false;
  private isInFile = false;
  private timer: number | undefined;
  private writing = Promise.resolve();

  constructor(
    private readonly shelf: Shelf,
    private readonly kind: Kind<Work>,
    first: Work,
  ) {
    this.held = this.fresh(first);
    enlist(this);
    addEventListener("pagehide", () => this.hurry());
    document.addEventListener("visibilitychange", () => this.hurry());
    addEventListener("beforeunload", (event) => {
      this.hurry();
      if (this.isUnsaved && (this.hasFailed || this.isLarge)) event.preventDefault();
    });
  }

  get work(): Work {
    return this.held.work;
  }

  get key(): string {
    return this.held.slip.key;
  }

  get hasEntry(): boolean {
    return this.held.slip.base !== null || this.held.slip.pending.length > 0;
  }

  /** Whether it came from the shelf, and the user has only looked at it since. */
  get isOnlyOpened(): boolean {
    return this.held.isOnlyOpened;
  }

  private get isLarge(): boolean {
    return this.held.sgf.length > LARGE_TREE;
  }

  private get isUnsaved(): boolean {
    return this.held.slip.pending.length > 0 && !this.isInFile;
  }

  /** Whether this tab has kept the whole of its work through a reload. */
  hasCopy(): boolean {
    return (recall(this.shelf) as Copy | undefined)?.sgf !== undefined;
  }

  /** Takes what this tab had before a reload, or else what any tab last worked on. Whether it was a reload. */
  async restore(): Promise<boolean> {
    const copy = recall(this.shelf) as Copy | undefined;
    const findLast = () => transact("readonly", (store) => store.get(lastKey(this.shelf)));
    const key = copy?.slip.key ?? (await findLast().catch(complainOfStorage));
    const stored = key === undefined ? undefined : await load(key).catch(complainOfStorage);
    try {
      if (copy) {
        const entry = readEntry(stored?.text);
        settle(copy.slip, entry?.revision);
        const sgf = copy.sgf ?? (entry?.tree === copy.entry.tree ? stored?.sgf : undefined);
        const isCurrent = copy.slip.pending.length > 0 || copy.slip.base === (entry?.revision ?? null);
        if (sgf !== undefined && isCurrent) {
          this.hold({ ...copy, sgf });
          this.write();
          return true;
        }
      }
      if (key !== undefined && stored) this.take(key, stored);
    } catch (error) {
      complain("stored", error, "stored");
    }
    return copy !== undefined;
  }

  /** Whether the work in hand is safe, or else the user lets it go. Ask before `start` and `open`. */
  async mayLeave(): Promise<boolean> {
    await this.flush();
    return !this.isUnsaved || ask((t) => [t.library.unsaved, t.library.leave]);
  }

  /** Takes new work, which gets its entry with the user's first change. */
  start(work: Work, source?: string): void {
    this.replace(this.fresh(work, source));
  }

  /** Takes an entry from the shelf, or throws. */
  async open(key: string): Promise<void> {
    const stored = await load(key);
    if (!stored) throw new Error("it has been deleted");
    this.take(key, stored);
    put(lastKey(this.shelf), key);
  }

  /** The key of the entry that came from this source, or that has the very tree of this work. */
  async find(work: Work, source?: string): Promise<string | undefined> {
    const { summary, sgf } = this.kind.describe(work);
    const all = await list(this.shelf).catch(() => []);
    const made = source && all.find(({ entry }) => entry?.source === source);
    if (made) return made.key;
    let text: string | undefined;
    for (const { key, entry } of all) {
      const isAlike = entry?.summary.title === summary.title && entry.summary.rule === summary.rule;
      const isSame = isAlike && entry.summary.moves === summary.moves && (await load(key))?.sgf === (text ??= sgf());
      if (isSame) return key;
    }
    return undefined;
  }

  /** Deletes an entry, once nothing more is on its way there. */
  async discard(key: string): Promise<void> {
    await this.writing;
    await discard(key);
  }

  /** Keeps the work as it is now. `isChange` tells the user's own change from all else. */
  save(isChange: boolean): void {
    if (isChange) [this.isChanged, this.isInFile, this.held.isOnlyOpened] = [true, false, false];
    clearTimeout(this.timer);
    if (this.isLarge && this.hasEntry) this.timer = window.setTimeout(() => this.write(), LARGE_TREE_PAUSE_MILLIS);
    else this.write();
  }

  /** Notes that the user has the work in a file. */
  markSaved(): void {
    this.hurry();
    this.isInFile = true;
  }

  /** See `flushDesks`. */
  async flush(): Promise<[string, string][]> {
    this.hurry();
    await this.writing;
    const { slip, entry, sgf } = this.held;
    if (slip.pending.length === 0) return [];
    const key = `${slip.key}~${entry.revision}`;
    return [
      [key, writeEntry(entry)],
      [treeKey(key), sgf],
    ];
  }

  private hurry(): void {
    if (this.timer !== undefined) this.write();
  }

  private write(): void {
    const { held } = this;
    const { isBlank, edition, sgf, ...facts } = this.kind.describe(held.work);
    // Going on from a finished game makes a new one, and its next move will be the first change.
    const isReopened = held.entry.isFinished === true && !facts.isFinished;
    if (isReopened) held.slip = newSlip(this.shelf);
    const isChange = this.isChanged && !isReopened && (!isBlank || this.hasEntry);
    const entry = { ...held.entry, ...facts, ...(isChange && { time: Date.now(), revision: newId() }) };
    if (edition !== held.edition) [held.sgf, entry.tree] = [sgf(), newId()];
    if (isChange) held.slip.pending.push(entry.revision);
    [held.entry, held.edition] = [entry, edition];
    clearTimeout(this.timer);
    [this.timer, this.isChanged] = [undefined, false];
    this.keepCopy();
    const [slip, tree] = [held.slip, isBlank ? null : held.sgf];
    if (this.hasEntry) this.writing = this.writing.then(() => this.send(slip, entry, tree));
  }

  private async send(slip: Slip, entry: Entry, sgf: string | null): Promise<void> {
    try {
      await transact("readwrite", (store) => file(store, slip, entry, sgf));
      if (!slip.pending.includes(entry.revision)) return;
      settle(slip, entry.revision);
      if (sgf === null) slip.base = null;
      this.hasFailed = false;
      this.keepCopy();
      resolve("storage");
      askToPersist();
    } catch (error) {
      this.hasFailed = true;
      complainOfStorage(error);
    }
  }

  private keepCopy(): void {
    const { slip, entry, sgf, isOnlyOpened } = this.held;
    remember(this.shelf, { slip, entry, isOnlyOpened, ...(!this.isLarge && { sgf }) } satisfies Copy);
  }

  private fresh(work: Work, source?: string): Held<Work> {
    const { summary, state } = this.kind.describe(work);
    const entry = { time: 0, revision: "", tree: "", summary, state, ...(source && { source }) };
    return { work, slip: newSlip(this.shelf), entry, sgf: "", edition: undefined, isOnlyOpened: false };
  }

  private take(key: string, { text, sgf }: { text: string; sgf: string }): void {
    const entry = parseEntry(text);
    this.hold({ slip: { shelf: this.shelf, key, base: entry.revision, pending: [] }, entry, sgf, isOnlyOpened: true });
    this.keepCopy();
  }

  private hold(copy: Required<Copy>): void {
    const work = this.kind.build(copy.sgf, copy.entry);
    const { edition, isFinished } = this.kind.describe(work);
    this.replace({ ...copy, entry: { ...copy.entry, isFinished }, work, edition });
  }

  private replace(held: Held<Work>): void {
    this.hurry();
    this.held.work.free();
    [this.held, this.isInFile] = [held, false];
  }
}
