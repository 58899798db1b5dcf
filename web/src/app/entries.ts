// What My games says of each entry, and the search in that.

import { language } from "../i18n";
import type { Texts } from "../i18n/en";
import { controlName, levelName, nameIn, playerName } from "../i18n/names";
import { isUsersWin } from "../rules";
import { BETWEEN_PLAYERS, type Entry, type GameFacts, type Shelf } from "../store/shelf";

export interface Description {
  title: string;
  facts: string[];
}

function resultName(t: Texts, { human, result }: GameFacts): string {
  if (result !== "black" && result !== "white") return t.library.results[result];
  const isWon = isUsersWin(human, result);
  return isWon === undefined ? t.play.wins(result) : t.library.results[isWon ? "won" : "lost"];
}

export function describeEntry(t: Texts, shelf: Shelf, entry: Entry | undefined): Description {
  if (!entry) return { title: t.library.unreadable, facts: [] };
  const { rule, moves, title, game } = entry.summary;
  const date = new Date(entry.time).toLocaleString(language.current.value, { dateStyle: "medium", timeStyle: "short" });
  const facts = [nameIn(t.rules, rule), t.moves.count(moves), date];
  if (shelf === "analysis") {
    const players = title.split(BETWEEN_PLAYERS).map((name) => playerName(t, name));
    return { title: players.join(BETWEEN_PLAYERS) || t.library.untitled, facts };
  }
  const opponent = title ? `${t.app.name} ${levelName(t, title)}` : t.newGame.humans.both;
  if (!game) return { title: opponent, facts };
  const { human, clock, isRated } = game;
  const setup = [human !== "both" && t.library.as[human], isRated && t.library.rated, clock && controlName(t, clock)];
  return {
    title: `${opponent} · ${resultName(t, game)}`,
    facts: [...setup.flatMap((fact) => fact || []), ...facts],
  };
}

/** Without case and accents, which people leave out when they search. */
const wordsOf = (text: string): string[] =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/\p{L}+|\p{N}+/gu) ?? [];

/** Whether it has each word that is sought, or a word that contains it. A number must stand whole. */
export function matches({ title, facts }: Description, search: string): boolean {
  const words = wordsOf([title, ...facts].join(" "));
  return wordsOf(search).every((sought) =>
    /\p{N}/u.test(sought) ? words.includes(sought) : words.some((word) => word.includes(sought)),
  );
}
