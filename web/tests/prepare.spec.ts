// The explorer and the repertoire.

import { readFileSync } from "node:fs";
import { type Site, expect, test } from "./site";

const GAMES = Buffer.from(
  "(;RU[renju]PB[Kovács Anna]PW[<b>Bo]RE[B+R];B[hh];W[hg];B[ig])" +
    "(;RU[renju]PB[Cy]PW[Anna Kovacs]RE[W+R];B[hh];W[gh];B[gi])" +
    "(;RU[renju]PB[Cy]PW[<b>Bo]RE[0];B[hh];W[ig];B[jf])",
);
const BOOK = readFileSync("../openings/tests/fixtures/book-v1.db");

const give = (site: Site, label: string, name: string, buffer: Buffer) =>
  site.field(label).setInputFiles({ name, mimeType: "application/octet-stream", buffer });

async function openWithoutEngine(site: Site, hash: string): Promise<void> {
  await site.open(hash);
  await site.page.getByRole("switch", { name: "Engine" }).uncheck();
}

test("the explorer counts mirror images, keeps to a player, and keeps its files", async ({ site }) => {
  const card = site.page.getByRole("region", { name: "Explorer" });
  const rows = card.locator("tbody tr");
  await openWithoutEngine(site, "#analyse");
  await site.openFile("club.sgf", GAMES);
  await site.press("Add all to the explorer");
  await expect(card).toContainText("comes in 3 games, and Black scores 50%");
  await site.press("h8");
  await expect(rows).toHaveText([/^h9250%.*Anna Kovacs 1/, "i9150%<b>Bo 1"]);
  await site.field("One player's games").fill("kovacs");
  await site.field("Playing").selectOption({ label: "White" });
  await expect(rows).toHaveText(["h91100%Anna Kovacs 1"]);
  await card.getByText("The games").click();
  await card.getByRole("button", { name: "Cy – Anna Kovacs 0–1" }).click();
  await site.press("Forward");
  await site.expectStones("h8 g8");

  await give(site, "Add games or a book", "cut.db", BOOK.subarray(0, 40));
  await expect(site.alert).toContainText(/cut.db could not be opened.*cut short/);
  await site.openFile("book.db", BOOK);
  await expect(card).toContainText("book.db Book");
  await site.page.reload();
  await site.pick("Explorer");
  await expect(card.getByRole("listitem")).toHaveText(["club.sgf 3 games", "book.db Book"]);
  await site.press("Remove club.sgf");
  await expect(card.getByRole("listitem")).toHaveCount(1);
  await site.press("To the start");
  await site.play("h8 i9 j6 i7");
  await expect(rows.first()).toHaveText(/^[a-o]\d+\d\d%$/);
});

test("the explorer's store of version 1 opens whole", async ({ site }) => {
  // All that version 1 stores. Never change it: add another for a new version.
  const fixture = JSON.parse(readFileSync("tests/fixtures/explorer-v1.json", "utf8")) as {
    database: string;
    version: number;
    store: string;
    entries: Record<string, { time: number; contents: string; encoding?: string }>;
  };
  await openWithoutEngine(site, "#analyse");
  await site.page.evaluate(async ({ database, version, store, entries }) => {
    const request = indexedDB.open(database, version);
    request.onupgradeneeded = () => {
      const files = request.result.createObjectStore(store);
      for (const [name, { contents, ...rest }] of Object.entries(entries)) {
        files.put({ ...rest, contents: new Blob([Uint8Array.from(atob(contents), (it) => it.charCodeAt(0))]) }, name);
      }
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  }, fixture);
  await site.pick("Explorer");
  const card = site.page.getByRole("region", { name: "Explorer" });
  await expect(card.getByRole("listitem")).toHaveText(["club.sgf 1 game", "book.db Book"]);
  await card.getByRole("button", { name: "Switch" }).click();
  await expect(card.locator("tbody tr")).toHaveText([/^h8.*Kovбcs 1/]);

  await site.pick("Repertoire");
  await site.page.getByText("Add many moves").click();
  await site.field("Opening rule").selectOption({ label: "RIF" });
  await site.press("From the book");
  await site.play("h8 i9 j6 i7");
  await expect(site.page.getByRole("gridcell", { name: "your move" })).toHaveCount(2);
});

test("a drill refuses a foul, and asks on", async ({ site }) => {
  await openWithoutEngine(site, "#analyse?rule=renju&moves=g8a1i8a3h7a5h9a7o15");
  await site.pick("Repertoire");
  await site.pick("As Black");
  await site.press("Add this line");
  await site.press("Drill");
  for (const point of ["g8", "i8", "h7", "h9"]) {
    await site.play(point);
    await expect(site.status).toContainText(`${point} was right`);
  }
  await site.play("h8");
  await expect(site.page.getByText("h8 is forbidden")).toBeVisible();
  await site.play("o15");
  await expect(site.status).toContainText("You knew every move");
});

test("a repertoire is marked, drilled, set beside a game, and merged with a backup", async ({ site }) => {
  const card = site.page.getByRole("region", { name: "Repertoire" });
  await openWithoutEngine(site, "#analyse?rule=renju&moves=h8h9i9g7");
  await site.pick("Repertoire");
  await site.pick("As White");
  await site.press("Add this line");
  await expect(card).toContainText("2 positions, 2 due");
  await site.press("Drill");
  await expect(site.status).toContainText("Black played h8");
  await site.play("g8");
  await expect(site.status).toContainText("g8 was right");
  await site.play("a1");
  await expect(site.status).toContainText("Your move here is g7");
  await site.press("Go on");
  await site.play("g7");
  await expect(site.status).toContainText("You missed 1 position");
  await site.press("Done");
  await site.paste("#analyse?rule=renju&moves=h8h7i7j6");
  await expect(card).toContainText("You left your repertoire at move 4, with j6 in place of g9");
  await site.press("Show");
  await expect(site.cell("g9")).toHaveAccessibleName("g9, your move");
  await site.paste("(;SZ[15]RU[renju]AB[hh]AW[hi]PL[B];B[ii];W[jj];B[aa])");
  await expect(site.cell("a15")).toBeVisible();
  await site.press("Show");
  await site.expectStones("h8 h7 i7");

  await site.press("My games");
  expect((await site.download("Back up")).toString()).toMatch(/repertoire\/renju-15x15\/.*h8h9i9.*g7/);
  const backup = readFileSync("tests/fixtures/backup-repertoire.json");
  await Promise.all([site.page.waitForEvent("load"), give(site, "Restore", "backup.json", backup)]);
  await site.pick("Repertoire");
  await expect(card).toContainText("3 positions, 2 due");
  await expect(card).toContainText("could not be read. It was left as it is");
  await site.press("Remove g9");
  await site.confirm("Remove g9");
  await expect(card).toContainText("2 positions");
  await site.expectStored('{"version": 99}');
});
