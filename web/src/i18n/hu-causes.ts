// The causes of errors, in Hungarian. The binding gives an error's chain as its `cause`: the readers' faults as
// values, and all else in English words.

import { FACTS } from "../rules";
import { orNothing } from "../store/json";
import { PHRASES } from "./hu-phrases";
import { type ReadersError, readersCause } from "./hu-readers";

export const rules = {
  freestyle: "Öt vagy több",
  standard: "Pontosan öt",
  renju: "Rendzsu",
  caro: "Caro",
  "caro-exact": "Caro, pontosan öt",
};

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
