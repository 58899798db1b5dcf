// What the explorer and the repertoire share on the page.

import { signal } from "@preact/signals";
import { adopt, edit, isRestored, view } from "../analyse/study";
import { translated } from "../i18n";
import { type Color, type Position, Study } from "../rules";
import { askToPersist } from "../store/database";
import { setting } from "../store/settings";
import { call } from "../reader/client";
import { en } from "./en";
import { hu } from "./hu";

export const words = translated({ en, hu });

/** It changes with the files and the repertoire. */
export const edition = signal(0);
/** The names of the files that are being read. */
export const reading = signal<string[]>([]);
export const player = signal("");
export const playersColor = signal<Color | null>(null);
export const ownColor = setting<Color>("repertoire", "black", ["black", "white"]);

// Another tab may have changed the repertoire, and more may be due.
addEventListener("focus", () => edition.value++);

export async function changing<T>(work: Promise<T>): Promise<T> {
  askToPersist();
  return work.finally(() => edition.value++);
}

/** The moves stay if the board's size does. */
export async function turnTo(board: Position): Promise<void> {
  const { width, height, rule } = view.value.board.position;
  if (width !== board.width || height !== board.height) await adopt(Study.fromPosition(board));
  else if (rule !== board.rule) edit((study) => study.setRule(board.rule));
}

export function isBoardBlank(): boolean {
  const { steps, position } = view.value.board;
  return isRestored.value && steps.length === 0 && position.stones.length === 0;
}

export async function addFile(file: File, encoding?: string): Promise<void> {
  reading.value = [...reading.value, file.name];
  try {
    await changing(call("add", file, encoding));
  } finally {
    reading.value = reading.value.filter((name) => name !== file.name);
  }
  const { otherBoard } = await call("survey", { position: view.value.board.position, player: "", color: null });
  if (otherBoard && isBoardBlank()) await turnTo(otherBoard);
}
