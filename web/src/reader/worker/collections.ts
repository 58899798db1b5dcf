// The game files that are open for the user to choose a game from.

import { Collection, type Rule, encodings, outline } from "../../../wasm/files";
import { orNothing } from "../../store/json";
import { type Member, faultOf } from "../messages";

const open = new Map<number, Collection>();
let opened = 0;

function held(handle: number): Collection {
  const games = open.get(handle);
  if (!games) throw new Error("there is no such file");
  return games;
}

function damageOf(games: Collection, index: number) {
  try {
    games.sgf(index);
    return undefined;
  } catch (error) {
    return faultOf(error);
  }
}

export const collections = {
  /** Pasted text has no name. With no `encoding`, that is guessed. */
  async openGames(contents: Blob, name: string, encoding?: string) {
    const games = Collection.parse(new Uint8Array(await contents.arrayBuffer()), name, encoding);
    open.set(++opened, games);
    return { handle: opened, count: games.count(), notices: games.notices(), encodings: encodings() };
  },

  listGames(handle: number, player: string) {
    const listing = held(handle).list(player);
    return { ...listing, odd: listing.odd.map((index) => ({ index, fault: damageOf(held(handle), index) })) };
  },

  takeGame: (handle: number, index: number) => ({ sgf: held(handle).sgf(index), notices: held(handle).notices(index) }),

  /** The first games of a player, or of all. One that cannot be read has no SGF. */
  takeGames(handle: number, player: string, most: number) {
    const games = held(handle);
    const found = games.appearances(player).slice(0, most);
    return found.map(([index, sides]) => ({
      number: index + 1,
      sgf: orNothing(() => games.sgf(index)) ?? null,
      sides,
    }));
  },

  outlineGames: (games: Member[], rule: Rule) =>
    games.map((game) => {
      try {
        return game.sgf === null ? game : { ...game, outline: outline(game.sgf, rule) };
      } catch (error) {
        return { ...game, fault: faultOf(error) };
      }
    }),

  closeGames(handle: number): void {
    open.get(handle)?.free();
    open.delete(handle);
  },
};
