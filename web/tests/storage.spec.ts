import { readFileSync } from "node:fs";
import { expect, test } from "./site";

/** All that version 1 stores. Never change it: add another for a new version. */
const V1 = JSON.parse(readFileSync("tests/fixtures/storage-v1.json", "utf8")) as Record<string, string>;

test("what version 1 stored opens whole", async ({ site }) => {
  await site.store(V1);
  await site.open();
  await site.expectStones("h8 i9 j6 i7 g9 h10");
  await expect(site.page.getByText("Renju · 15×15 · RIF")).toBeVisible();
  await expect(site.page.getByRole("timer", { name: "White" })).toHaveText("30:10");
  await expect(site.field("Move numbers")).toBeChecked();
  await expect(site.page.locator("html")).toHaveAttribute("data-theme", "dark");

  await site.open("#train");
  await expect(site.button("Puzzle 1, solved")).toBeVisible();

  await site.open("#analyse");
  await site.expectStones("e8 d8 f8 k3");
  await expect(site.page.getByRole("textbox", { name: "Comment" })).toHaveValue("túl lassú");
  await site.pick("Review");
  await expect(site.page.getByText(/o14 missed win/)).toBeVisible();
  await expect(site.alert).toHaveCount(0);
});

test("two tabs that go on with one game each keep their own", async ({ site }) => {
  await site.open();
  await site.newGame(["Two players"]);
  await site.play("h8");
  const other = await site.newTab();
  await other.play("a1");
  await site.page.waitForFunction(() => Object.values(localStorage).some((text) => String(text).includes("W[ao]")));
  await site.play("o15 o14");
  await Promise.all([site.page.reload(), other.page.reload()]);
  await site.expectStones("h8 o15 o14");
  await other.expectStones("h8 a1");

  await other.page.close();
  await site.press("My games");
  await site.page.getByRole("button", { name: "2 moves" }).click();
  await site.expectStones("h8 a1");
});

test("a new game or analysis leaves the last one in My games", async ({ site }) => {
  await site.open("#analyse?moves=a1b2c3");
  await site.press("New");
  await site.open("#play");
  await site.newGame(["Two players"]);
  await site.play("h8");
  await site.newGame([]);
  await site.expectStones("");
  await site.press("My games");
  await site.page.getByRole("button", { name: "1 move" }).click();
  await site.expectStones("h8");
  await site.press("My games");
  await site.pick("Analyses");
  await site.page.getByRole("button", { name: "3 moves" }).click();
  await site.expectStones("a1 b2 c3");
});

test("a stored value that cannot be read gives its cause, and is not overwritten", async ({ site }) => {
  const bad = {
    "amoba/last/game": "game/1",
    "amoba/game/1": '{"version":99}',
    "amoba/progress": "{oops",
    "amoba/settings/theme": '{"version":1,"value":"pink"}',
  };
  await site.store(bad);
  await site.open();
  await expect(site.alert.filter({ hasText: "last game" })).toContainText("version 99");
  await expect(site.alert.filter({ hasText: "progress" })).toContainText("line 1 column 2");
  await expect(site.alert.filter({ hasText: "setting" })).toContainText('theme cannot be "pink"');
  await site.play("h14");
  await expect(site.status).toContainText("White played");
  const stored: unknown[] = await site.page.evaluate(() => Object.values<unknown>(localStorage));
  expect(stored).toEqual(expect.arrayContaining(['{"version":99}', "{oops"]));
});

test("a full storage is reported, and the game goes on", async ({ site }) => {
  await site.open();
  await site.page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await site.play("h8");
  await expect(site.alert.first()).toContainText("could not store your work");
  await expect(site.status).toContainText("White played");
  await site.page.reload();
  await expect(site.stones).toHaveCount(2);
});
