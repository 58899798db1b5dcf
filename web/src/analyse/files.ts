// How games come in and go out: files, pasted text and links.

import { signal } from "@preact/signals";
import { go } from "../app/route";
import { Study } from "../rules";
import { attempt, causeOf, complain } from "../ui/notices";
import { type Collection, readGames, writeGame } from "./formats";
import { adopt, current, markSaved } from "./study";

/** The readers' own limit. A larger file is refused before it is read into memory. */
const MOST_MIB = 256;
const LINK_START = "#analyse?";

/** A file's games, while the user chooses among them. */
export const collection = signal<Collection | null>(null);

export function closeCollection(): void {
  const games = collection.value;
  collection.value = null;
  games?.free();
}

export function show(study: Study): void {
  if (adopt(study)) go("analyse");
}

async function openBytes(bytes: Uint8Array, name: string): Promise<void> {
  const games = await readGames(bytes, name);
  closeCollection();
  if (games.count() > 1) {
    collection.value = games;
    return;
  }
  try {
    show(Study.fromSgf(games.sgf(0)));
  } finally {
    games.free();
  }
}

function fromLink(link: string): Study {
  return Study.fromLink(decodeURIComponent(link.slice(link.indexOf(LINK_START) + LINK_START.length).trim()));
}

/** These two throw if there is no game to open. */
export async function openText(text: string): Promise<void> {
  if (/^\S*#analyse\?\S*$/.test(text.trim())) show(fromLink(text));
  else await openBytes(new TextEncoder().encode(text), "");
}

export async function openFile(file: File): Promise<void> {
  if (file.size > MOST_MIB * 2 ** 20) throw new Error(`it is larger than ${MOST_MIB} MiB`);
  await openBytes(new Uint8Array(await file.arrayBuffer()), file.name);
}

export const linkHere = (): string => new URL(LINK_START + current().link(), location.href).href;

export async function download(name: string): Promise<void> {
  const contents = await writeGame(current().sgf(), name);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  if (current().losses(name).length === 0) markSaved();
}

/** The address loses the position, so that a reload keeps what was done with it since. */
function followLink(): void {
  const link = location.hash;
  if (!link.startsWith(LINK_START)) return;
  history.replaceState(null, "", "#analyse");
  attempt(
    (t) => t.errors.link,
    () => show(fromLink(link)),
  );
}

function receive(event: Event, data: DataTransfer | null): void {
  const file = data?.files[0];
  const text = data?.getData("text/plain");
  const isTyping =
    event.target instanceof Element && event.target.matches("textarea, input[type=text], input[type=search]");
  if (file) {
    openFile(file).catch((error: unknown) => complain((t) => t.errors.file(file.name), causeOf(error)));
  } else if (text && !isTyping) {
    openText(text).catch((error: unknown) => complain((t) => t.errors.text, causeOf(error)));
  } else {
    return;
  }
  event.preventDefault();
  // A dialog would hide the game, or the message.
  document.querySelector<HTMLDialogElement>("dialog[open]")?.close();
}

followLink();
addEventListener("hashchange", followLink);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("paste", (event) => receive(event, event.clipboardData));
