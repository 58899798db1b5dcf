// The ratings, the levels that follow them, and the list of games.

import { readFileSync } from "node:fs";
import type { Locator } from "@playwright/test";
import { PHONE, Site, expect, test } from "./site";

/** Ratings of version 1, and a rated game whose state has version 3. Never change it. */
const BACKUP = "tests/fixtures/backup-ratings.json";

const card = (site: Site, name: string): Locator => site.page.getByRole("region", { name: `Rating from ${name}` });

async function begin(site: Site, stones: number): Promise<void> {
  await expect(site.status).toContainText("Your move");
  await site.playAnyOf("a1 o1");
  await expect(site.stones).toHaveCount(stones);
}

test("a rated game has no help, counts once, and is lost if it is left", async ({ site, browser }) => {
  await site.open("#progress");
  await expect(card(site, "games")).toContainText("No rated game has ended yet");
  const watcher = await site.newTab("#progress");
  await site.press("Play a rated game");
  await begin(site, 2);
  await site.page.reload();
  for (const name of ["Undo", "Hint", "Analyse"]) await expect(site.button(name)).toBeDisabled();
  await site.resign();
  await expect(site.status).toContainText(/Rating after this game: \d+\? \(−\d+\)/);
  await site.press("Undo");
  await site.resign();
  await expect(site.status).not.toContainText("Rating");
  await expect(card(watcher, "games")).toContainText("0 won, 1 lost");

  await site.open("#progress");
  await site.press("Play a rated game");
  await begin(site, 3);
  await expect(card(watcher, "games")).toContainText(/0 won, 1 lost.*unfinished/);
  await site.press("New game");
  await site.pick("Casual");
  await site.pick("2");
  await site.press("Start");
  await site.confirm("Start another");
  await expect(site.page.locator(".players")).toContainText("Amoba Casual 2");
  await begin(site, 3);
  await expect(card(watcher, "games")).toContainText("0 won, 2 lost");

  await site.press("My games");
  const backup = await site.download("Back up");
  const other = await new Site(await browser.newPage()).open("#progress");
  for (let times = 0; times < 2; times++) await other.restore(backup);
  await expect(card(other, "games")).toContainText("0 won, 2 lost");
  await expect(card(other, "games").locator("circle")).toHaveCount(2);
  await other.page.close();
});

test("no second tab costs a rated game unasked or undoes its move, and deleting it is a loss", async ({ site }) => {
  await site.open("#progress");
  const second = await site.newTab("#progress");
  for (const tab of [site, second]) await tab.press("Play a rated game");
  await begin(site, 2);
  const copy = await site.newTab();
  await expect(copy.button("Hint")).toBeDisabled();
  await site.playAnyOf("a15 o15");
  await expect(copy.status).toContainText("went on in another tab");
  await copy.resign();
  await expect(copy.status).not.toContainText("Rating");

  await second.play("h8");
  await expect(second.page.getByRole("dialog")).toContainText("will count as lost");
  await expect(second.stones).toHaveCount(0);
  await site.open("#progress");
  await site.press("My games");
  await site.page.getByRole("listitem").filter({ hasText: "Rated" }).getByRole("button", { name: "Delete" }).click();
  await expect(site.page.getByRole("dialog").last()).toContainText("lost for good");
  await site.confirm("Delete");
  await site.confirm("Close");
  await expect(card(site, "games")).toContainText("0 won, 1 lost");
  await expect(card(site, "games")).not.toContainText("unfinished");
  await second.confirm("Start another");
  await expect(second.stones).toHaveCount(2);
});

test("the next puzzle follows the rating, and a missed one comes back", async ({ site }) => {
  await site.open("#train");
  await site.play("i6");
  await expect(site.status).toContainText(/Solved! · \d+\? \(\+\d+\)/);
  await site.press("Next puzzle");
  await expect(site.status).toContainText("wins in 2 moves");
  const missed = await site.stones.evaluateAll((cells) => cells.map((cell) => cell.dataset.point).join(" "));
  await site.press("Hint");
  await expect(site.status).toContainText(/\(−\d+\)/);
  await site.press("Skip");
  await expect(site.status).toContainText("wins in 1 move");

  await site.page.clock.setSystemTime(Date.now() + 61 * 60_000);
  await site.press("Skip");
  await expect(site.status).toContainText("You missed this one before");
  await site.expectStones(missed);
  await site.open("#progress");
  await expect(card(site, "puzzles")).toContainText(/1 solved at the first try, 1 missed.*again \(1\)/);
});

test("a result that the storage refuses outlasts a reload, and is in the backup", async ({ site }) => {
  await site.page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await site.open("#train");
  await site.play("i6");
  await site.open("#progress");
  await site.page.reload();
  await expect(card(site, "puzzles")).toContainText("1 solved");
  await site.press("My games");
  expect((await site.download("Back up")).toString()).toContain('"rating/');
});

test("My games shows result, colour and clock, also of older games, and can be searched", async ({ site }) => {
  await site.open("#progress");
  for (const name of ["tests/fixtures/backup-v1.json", "tests/fixtures/backup-oracle.json", BACKUP]) {
    await site.restore(readFileSync(name));
  }
  await expect(card(site, "games")).toContainText("1 won, 1 lost, 1 drawn");
  await site.press("My games");
  const entries = site.page.getByRole("dialog").getByRole("listitem");
  await expect(entries).toHaveCount(3);
  for (const [search, found] of [
    ["LOST casual", [/Amoba Casual 2 · LostAs Black · Rated · 5 min \+ 3 s/]],
    ["white", [/Amoba Oracle · UnfinishedAs White/]],
    ["renju 30 min", [/Two players · Unfinished30 min \+ 10 s · Renju/]],
    ["lost white", []],
  ] as const) {
    await site.field("Search").fill(search);
    await expect(entries).toHaveText([...found]);
  }
  await site.field("Search").fill("rated");
  await entries.getByRole("button", { name: "Lost" }).click();
  await expect(site.status).toContainText(/Black resigned\. Rating after this game: \d+/);
});

test.describe("on a Hungarian phone", () => {
  test.use({ ...PHONE, locale: "hu-HU" });

  test("the header keeps to one line", async ({ site }) => {
    await site.open();
    for (const [width, height] of [
      [320, 568],
      [390, 664],
      [568, 320],
      [667, 375],
      [780, 360],
      [860, 650],
      [1000, 500],
    ] as const) {
      await site.page.setViewportSize({ width, height });
      expect.soft((await site.page.locator("header").boundingBox())?.height, `${width}×${height}`).toBeLessThan(66);
    }
  });

  test("every level is in sight, and a search needs no accents", async ({ site }) => {
    await site.open();
    await site.press("Új játék");
    await site.pick("Profi");
    const radios = await site.page.getByRole("dialog").getByRole("radio").all();
    expect(radios).toHaveLength(3 + 6 + 9);
    for (const radio of radios) await expect(radio).toBeInViewport({ ratio: 1 });
    await site.pick("Amatőr");
    await site.pick("3");
    await site.press("Kezdés");
    await site.cell("h8").press("Enter");
    await site.press("Játszmáim");
    await site.field("Keresés").fill("amator feketevel");
    await expect(site.page.getByRole("dialog").getByRole("listitem")).toHaveText([/Amőba Amatőr 3 · Befejezetlen/]);
  });
});
