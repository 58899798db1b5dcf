// How games come in and go out: files, pasted text and links.

import { signal } from "@preact/signals";
import type { Notice } from "../../wasm/files";
import { go } from "../app/route";
import { call } from "../reader/client";
import { FACTS, type Rule, Study, isOwnLink } from "../rules";
import { isBackup, restore } from "../store/backup";
import { ruleInHand } from "../store/settings";
import { addressOf } from "../ui/ShareLink";
import { download } from "../ui/download";
import { cannotOpen, launch } from "../ui/notices";
import { toPng } from "../ui/png";
import { draw, writeGame } from "./formats";
import { adopt, current, currentKey, discardAnalysis, generation, markSaved, tab, turn } from "./study";

/** Pasted text has no name. With no `encoding`, that is guessed. */
interface Source {
  contents: Blob;
  name: string;
  encoding?: string;
}

/** How a file was read. */
export interface Reading {
  source: Source;
  notices: Notice[];
  /** Those that the user may choose from. */
  encodings: string[];
}

export interface GameFile extends Reading {
  /** What the reader knows it by. */
  handle: number;
}

/** What there is to say about the file that the analysis of this `generation` came from. */
export interface Origin extends Reading {
  index: number;
  guessedRule: Rule | null;
  generation: number;
  /** Its key, if opening the file made the entry. */
  made: string | null;
}

/** A file's games, while the user chooses among them. */
export const collection = signal<GameFile | null>(null);
export const origin = signal<Origin | null>(null);

export function closeCollection(): void {
  const file = collection.value;
  collection.value = null;
  if (file) void call("closeGames", file.handle).catch(() => undefined);
}

export async function openGame({ source, handle, encodings }: GameFile, index: number): Promise<void> {
  const { sgf, notices } = await call("takeGame", handle, index);
  const study = Study.fromSgf(sgf, ruleInHand.current.peek());
  const { statesRule, board } = study.view();
  const guessedRule = statesRule ? null : board.position.rule;
  if (!(await adopt(study))) return;
  const made = current() === study ? currentKey() : null;
  origin.value = { source, index, notices, encodings, guessedRule, made, generation: generation.peek() };
  go("analyse");
}

/** With no `index`, the user chooses among several games. */
export async function openSource(source: Source, index?: number): Promise<void> {
  const { count, ...games } = await call("openGames", source.contents, source.name, source.encoding);
  closeCollection();
  if (count > 1 && index === undefined) collection.value = { source, ...games };
  else await openGame({ source, ...games }, index ?? 0).finally(() => call("closeGames", games.handle));
}

/** The misread analysis goes, unless the user has worked on it. */
export async function reopenAs({ source, index, made }: Origin, encoding: string): Promise<void> {
  const isUntouched = current().edition() === 0;
  await openSource({ ...source, encoding }, index);
  if (isUntouched && made !== null && made !== currentKey()) await discardAnalysis(made);
}

/** This and the next two throw if there is no game to open. */
export async function openLink(link: string): Promise<void> {
  if (await adopt(Study.fromLink(link))) go("analyse");
}

export async function openText(text: string): Promise<void> {
  await (isOwnLink(text) ? openLink(text.trim()) : openSource({ contents: new Blob([text]), name: "" }));
}

function ensureWithinLimit(file: File): void {
  if (file.size > FACTS.mostMib * 2 ** 20) throw new Error(`it is larger than ${FACTS.mostMib} MiB`);
}

/** Reads a file that the user has picked, unless it is too large. */
export function takeFile(file: File, read: (file: File) => Promise<void>): void {
  launch(cannotOpen(file.name), async () => {
    ensureWithinLimit(file);
    await read(file);
  });
}

/** Gives the explorer a book or a collection, and turns to it. */
export async function explore(file: File, encoding?: string): Promise<void> {
  const { addFile } = await import("../prepare");
  tab.value = "explorer";
  go("analyse");
  await addFile(file, encoding);
}

export async function openFile(file: File): Promise<void> {
  if (await isBackup(file)) return restore(file);
  ensureWithinLimit(file);
  if (await call("isBook", file.name)) return explore(file);
  await openSource({ contents: file, name: file.name });
}

export const linkHere = (): string => addressOf(`#analyse?${current().link()}`);

/** The user has been told what the format leaves out. */
export async function saveAs(extension: string): Promise<void> {
  download("amoba", extension, await writeGame(current().sgf(), `game.${extension}`));
  markSaved();
}

export async function savePicture(extension: "png" | "svg"): Promise<void> {
  const svg = await draw(linkHere(), turn.peek());
  download("amoba", extension, extension === "svg" ? svg : await toPng(svg));
}
