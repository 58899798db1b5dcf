// What other parts of the page start a review of many games with.

import type { GameFile } from "../analyse/files";
import { go } from "../app/route";
import { tell } from "../ui/notices";
import { type Batch, MOST_GAMES, fromFile, fromMyGames } from "./batch";
import { closePuzzles } from "./puzzles";
import { review } from "./survey";
import { texts } from "./texts";

async function begin(batch: Batch): Promise<void> {
  await review(batch);
  closePuzzles();
  go("games");
}

/** `count` is how many games the player has in it. */
export async function reviewFile(file: GameFile, player: string, count: number): Promise<void> {
  if (count > MOST_GAMES) throw new Error(`at most ${MOST_GAMES} games are reviewed at once, so name a player`);
  await begin(await fromFile(file, player));
}

export async function reviewMyGames(): Promise<void> {
  const batch = await fromMyGames();
  if (batch.games.length > 0) await begin(batch);
  else tell(() => texts.value.noGames);
}
