// The causes of errors, in Hungarian. The binding gives an error's chain as its `cause`: the readers' faults as
// values, and all else in English words.

import { FACTS } from "../rules";
import { orNothing } from "../store/json";
import { type ReadersError, readersCause } from "./hu-readers";

export const rules = {
  freestyle: "Öt vagy több",
  standard: "Pontosan öt",
  renju: "Rendzsu",
  caro: "Caro",
  "caro-exact": "Caro, pontosan öt",
};

/** Each `{}` stands for any text, and comes back as `$1`, `$2` and so on. The first that fits is taken. */
const PHRASES: [english: string, hungarian: string][] = [
  // Games with a friend.
  ["the link is incomplete", "a link hiányos"],
  ["the link is damaged", "a link sérült"],
  ["the link is from another version of the site", "a link az oldal egy másik verziójából való"],
  ["its moves differ from those played so far", "a lépései eltérnek az eddig megtettektől"],
  // Moves and positions.
  ["{} is occupied", "$1 foglalt"],
  ["{} is off the {} board", "$1 kívül esik a táblán ($2)"],
  ["{} comes after the end of the game", "$1 már a játszma vége után következik"],
  [
    "{} is forbidden: Black may not {}",
    "$1 tiltott: Fekete nem hozhat létre dupla hármast, dupla négyest vagy hatos sort",
  ],
  ["expected a point such as h8, found {}", "h8 alakú lépés helyett ez áll itt: $1"],
  ["{} is not a point such as h8", "$1 nem h8 alakú lépés"],
  ["a set-up stone", "egy felrakott kő"],
  ["that variation", "ebben a változatban"],
  ["both sides have five in a row", "mindkét félnek megvan az öt köve"],
  ["a line has more than {} moves and notes", "egy változatban több mint $1 lépés és megjegyzés van"],
  ["a {} board is not supported: sides run from {} to {}", "nincs ilyen tábla ($1), az oldala $2 és $3 közötti lehet"],
  ["unknown rule {}: use {}", "ismeretlen szabály: $1"],
  ["the game is over", "a játszma véget ért"],
  ["the board is full", "betelt a tábla"],
  ["that came too early: it was Amoba's turn", "a gép következik"],
  ["it is not your move", "nem te következel"],
  ["no opponent has the rating {}", "nincs $1 pontos ellenfél"],
  ["there is nothing to undo", "nincs mit visszavonni"],
  ["there is no such {}", "nincs ilyen"],
  [
    "at most {} games are reviewed at once, so name a player",
    "egyszerre legfeljebb $1 játszma értékelhető ki, adj meg játékost",
  ],
  ["the game has no moves", "a játszmában nincs lépés"],
  ["the game has no moves after its imposed opening", "a játszmában a megnyitás után nincs lépés"],
  ["the move could not be judged", "a lépést nem sikerült megítélni"],
  // Books and repertoires.
  ["it is damaged, or is no database", "sérült, vagy nem adatbázis"],
  ["it is damaged, or is no database: {}", "sérült, vagy nem adatbázis"],
  ["it is cut short", "csonka"],
  ["DecompressionError{}", "hibás a tömörítése"],
  ["{}ChecksumError", "hibás az ellenőrző összege"],
  ["it cannot be unpacked", "nem lehet kicsomagolni"],
  ["the memory ran out, or the reader has a fault", "elfogyott a memória, vagy hibás a beolvasó"],
  ["cannot read {}", "nem olvasható"],
  ["the book has no first move", "a könyvben nincs első lépés"],
  ["it would be larger than {} MiB", "nagyobb lenne, mint $1 MiB"],
  ["there is not enough memory", "elfogyott a memória"],
  [
    "the repertoire holds moves in turn, under {}",
    "a repertoárba csak felváltva tett lépések kerülhetnek, felrakott kövek és passzok nem",
  ],
  ["it is for another rule or board", "más szabályhoz vagy táblához tartozik"],
  ["the position is no longer in the repertoire", "ez az állás már nincs a repertoárban"],
  ["the drill is over", "a gyakorlás véget ért"],
  ["card {}", "$1. állás"],
  ["it has no move", "nincs benne lépés"],
  ["{} is forbidden", "$1 tiltott"],
  // Stored values.
  [
    "it has format version {}, and this {} reads version {}",
    "a formátuma $1. verziójú, ez az oldal pedig csak ezt ismeri: $3",
  ],
  ["it has no version", "hiányzik a verziószáma"],
  ["a field is missing", "hiányzik az egyik adata"],
  ["its clock is damaged", "sérült az órája"],
  ["its moves do not follow from its opening", "a lépései nem illenek a megnyitásához"],
  ["the review is longer than its game", "a kiértékelés hosszabb a játszmánál"],
  ["it holds no game", "nincs benne játszma"],
  ["it has been deleted", "időközben törölték"],
  ["{} at line {} column {}", "sérült az adat ($2. sor, $3. oszlop)"],
  ["it is larger than {} MiB", "nagyobb, mint $1 MiB"],
  ["it is not a backup of Amoba's", "ez nem az Amőba biztonsági mentése"],
  ["the backup is damaged or cut short", "a mentés sérült vagy csonka"],
  ["{} cannot be {}", "érvénytelen érték ($1): $2"],
  // Proofs.
  ["the proof cannot be read", "a bizonyítás nem olvasható"],
  ["it is not a proof file", "ez nem bizonyításfájl"],
  ["it is damaged or cut short", "sérült vagy csonka"],
  ["the proof has no move here", "a bizonyításban itt nincs lépés"],
  ["the proof outgrows the memory that a browser has for it", "a bizonyítás nem fér el a böngésző memóriájában"],
  // The worker.
  ["its script did not load", "nem töltődött le a programja"],
  ["it stopped unasked", "váratlanul leállt"],
  ["it does not answer", "nem válaszol"],
];

/** Each browser words these in its own way. */
const BROWSERS: [RegExp, string][] = [
  [/^QuotaExceededError/, "betelt a tárhely"],
  [/^(Security|NotAllowed|InvalidState)Error/, "a böngésző nem engedélyezi"],
  [/^(NotReadable|NotFound)Error/, "a fájl nem olvasható"],
  [/^VersionError/, "az adatokat az oldal egy újabb kiadása írta"],
  [/^(Unknown|Abort)Error/, "a böngésző tárhelye nem válaszol"],
  [/^SyntaxError/, "sérült az adat"],
  [/^TypeError.*(fetch|network|load failed|HTTP|MIME)/i, "nem sikerült a letöltés, ellenőrizd a hálózatot"],
  [/^RangeError|memory/i, "elfogyott a memória"],
];

function inWords(english: string): string | undefined {
  const [, number, rest] = /^move (\d+)(?:: (.*))?$/s.exec(english) ?? [];
  if (number) return rest ? `${number}. lépés: ${inWords(rest) ?? unknown(rest)}` : `${number}. lépés`;
  const rule = FACTS.rules.find(([, name]) => english === `under the rule "${name}"`)?.[0];
  if (rule) return `a választott szabállyal (${rules[rule].toLowerCase()})`;
  for (const [template, hungarian] of PHRASES) {
    const pattern = new RegExp(`^${template.replaceAll("{}", "(.+)")}$`, "is");
    if (pattern.test(english)) return english.replace(pattern, hungarian);
  }
  return undefined;
}

/** A fault in the program itself has no words of its own, and its text may help whoever mends it. */
const unknown = (english: string): string => `váratlan hiba (${english})`;

export function explain(error: Error): string {
  const chain = orNothing(() => JSON.parse(error.cause as string) as (string | ReadersError)[]);
  const ofBrowser = () => BROWSERS.find(([pattern]) => pattern.test(`${error.name} ${error.message}`))?.[1];
  const text = (chain ?? [error.message])
    .map((link) => (typeof link === "object" ? readersCause(link) : (inWords(link) ?? ofBrowser() ?? unknown(link))))
    .join(": ");
  // A point keeps its small letter.
  return `${text.replace(/^\p{L}(?!\d)/u, (letter) => letter.toUpperCase())}.`;
}
