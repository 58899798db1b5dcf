import { readFileSync, readdirSync } from "node:fs";
import { PHRASES } from "../src/i18n/hu-phrases";
import { CAUSES, LOSSES, PLACES, TERMS } from "../src/i18n/hu-readers";
import { expect, test } from "./site";

test.use({ locale: "hu-HU" });

const RECORDS = ["error", "loss"].map((name) => readFileSync(`../records/src/${name}.rs`, "utf8")).join("");

/** An enum's variants, each with its fields, as serde names them. */
function fieldsOf(name: string): Map<string, string[]> {
  const body = new RegExp(`^pub enum ${name} \\{$(.*?)^\\}`, "ms").exec(RECORDS)?.[1] ?? "";
  const variants = body.matchAll(/^( {4}#\[serde\(rename_all = "camelCase"\)\]\n)? {4}([A-Z])(\w*)( \{[^}]*)?/gm);
  return new Map(
    Array.from(variants, ([, isRenamed, first = "", rest = "", block = ""]) => {
      const fields = isRenamed ? block.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase()) : block;
      return [first.toLowerCase() + rest, fields.match(/\w+(?=: )/g) ?? []];
    }),
  );
}

test("every field that a fault's Hungarian words name is one that the readers supply", () => {
  const supplied = fieldsOf("Cause");
  const missing = Object.entries(CAUSES).flatMap(([kind, words = ""]) =>
    Array.from(words.matchAll(/\{(\w+)\}/g), ([, field = ""]) => field)
      .filter((field) => !supplied.get(kind)?.includes(field))
      .map((field) => `${kind}.${field}`),
  );
  expect(missing).toEqual([]);
  expect(RECORDS).toMatch(/content = "at".*\npub enum Place /);
  for (const words of Object.values(PLACES)) expect(words?.match(/\{\w+\}/g)).toEqual(["{at}"]);
});

test("every fault that the readers can find, and all that a writer can lose, has Hungarian words", () => {
  const variantsOf = (name: string) => [...fieldsOf(name).keys()];
  expect(Object.keys(CAUSES).sort()).toEqual(variantsOf("Cause").sort());
  expect(Object.keys(LOSSES).sort()).toEqual(variantsOf("Loss").sort());
  expect(Object.keys(PLACES).sort()).toEqual(variantsOf("Place").sort());
  expect(Object.keys(TERMS).sort()).toEqual(
    ["black", "white", ...variantsOf("Foreign"), ...variantsOf("Expected")].sort(),
  );
});

test("every English error that has Hungarian words is still worded so", () => {
  const folders = [
    "../src",
    "../study/src",
    "../records/src",
    "../openings/src",
    "../theory/src",
    "binding/src",
    "src",
  ];
  const under = (folder: string) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${String(name)}`);
  const files = folders.flatMap(under).filter((name) => /\.(rs|tsx?)$/.test(name) && !name.includes("hu-phrases"));
  const texts = files.map((name) => readFileSync(name, "utf8"));
  const source = texts.join("").toLowerCase();
  const isGone = (english: string) =>
    english.split(/\{\}|: /).some((part) => !source.includes(part.trim().toLowerCase()));
  // These are the words of libraries.
  expect(PHRASES.map(([english]) => english).filter(isGone)).toEqual(["DecompressionError{}", "{}ChecksumError"]);
});

test("Oracle's proofs are still those that `lacksProof` lists in Hungarian", () => {
  const translated = "Its proofs: Black, 15x15, five or more or exactly five, no opening rule.";
  expect(readFileSync("../study/src/table/oracle.rs", "utf8")).toContain(`"${translated}"`);
});

test("the cause of an error is in Hungarian, wherever it arises", async ({ site }) => {
  await site.store({ "amoba/progress": "{oops", "amoba/last/game": "game/1", "amoba/game/1": '{"version":99}' });
  await site.page.route("**/files_bg*", (route) => route.abort(), { times: 1 });
  await site.open();
  for (const hasText of ["99. verziójú", "Sérült az adat (1. sor"])
    await expect(site.alert.filter({ hasText })).toBeVisible();
  await expect(site.page.locator(".players")).toContainText("Amőba");
  for (const [text, cause] of [
    ["h8", "Nem sikerült a letöltés"],
    ["h8 i9 h8", "3. lépés: h8 már foglalt (1. lépés)"],
    ["(;SZ[15];B[hh]", "hiányzik a játszma záró zárójele"],
    ["%PDF-1.7", "PDF-dokumentum"],
    ["(;SZ[25];B[hh])", "Nincs ilyen tábla (25x25)"],
    [
      "(;SZ[15]RU[0];B[aa];W[ac];B[ba];W[bc];B[ca];W[cc];B[da];W[dc];B[ea];W[oo])",
      "(öt vagy több): 10. lépés: o1 már a játszma vége után",
    ],
    ["#analyse?moves=h8h8", "2. lépés: h8 már foglalt (1. lépés)"],
    ["#analyse?moves=h8z30", "2. lépés: "],
    ["#analyse?moves=h8xx", "2. lépés: betű és szám"],
    ["#analyse?rule=chess&moves=", "Ismeretlen szabály"],
    ["#analyse?size=big&moves=", "A tábla oldala"],
    ["#analyse?length=4&moves=h8", "A link vége hiányzik"],
    ["#analyse?black=a1b1c1d1e1&white=a2b2c2d2e2", "mindkét félnek"],
  ] as const) {
    await site.paste(text);
    await expect(site.alert).toContainText(cause);
    await expect(site.alert).not.toContainText(/váratlan/i);
  }
  const book = readFileSync("../openings/tests/fixtures/book-v1.db").fill(7, 60, 360);
  await site.page.goto(`${process.env.AMOBA_SITE ?? ""}#analyse`);
  await site.pick("Adatbázis");
  await site.page.locator("input[type=file]").setInputFiles({ name: "a.db", mimeType: "a/b", buffer: book });
  await expect(site.alert).toContainText("nem adatbázis: nem lehet kicsomagolni: hibás a tömörítése.");
});
