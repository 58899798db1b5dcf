// Paper, zoom, links and the home screen.

import { readFileSync } from "node:fs";
import { PHONE, Site, expect, test } from "./site";

test("Hungarian has X and O on paper, until the user chooses", async ({ site }) => {
  await site.open("#course");
  const signs = site.page.locator(".sign");
  await expect(site.page.locator(".stone")).toHaveCount(8);
  await site.press("Magyar");
  await expect(signs).toHaveCount(8);
  await site.pick("Kövek fatáblán");
  await site.expectStored('"wood"');
  await site.page.reload();
  await expect(site.page.locator(".stone")).toHaveCount(8);
  await expect(signs).toHaveCount(0);
});

test("friends play by links, and have no advice until the end", async ({ site, browser }) => {
  const friend = new Site(await browser.newPage());
  const linkOf = async (sender: Site) => new URL(await sender.field("Link for your friend").inputValue()).hash;
  await site.open();
  await site.page.getByRole("link", { name: "Play a friend by link" }).click();
  await site.press("Start");
  await site.play("h8");
  const first = await linkOf(site);
  await site.play("a1");

  await friend.open(first);
  await friend.expectStones("h8");
  await expect(friend.page.getByRole("button", { name: /Hint|Analyse|Review/ })).toHaveCount(0);
  await friend.play("j10");
  const second = await linkOf(friend);
  await friend.open(first);
  await friend.page.reload();
  await friend.expectStones("h8 j10");

  await site.open(second.slice(0, -1));
  await expect(site.alert).toContainText("incomplete");
  await site.open(second.replace("h8", "h7"));
  await expect(site.alert).toContainText("differ");
  // Whoever has copied the link from its field still has the focus there.
  await site.paste(`Your turn: ${process.env.AMOBA_SITE ?? ""}${second}`, site.field("Link for your friend"));
  await site.expectStones("h8 j10");
  await site.resign();
  await friend.open(await linkOf(site));
  await expect(friend.status).toContainText("You win!");
  await friend.press("Review the game");
  await expect(friend.page).toHaveTitle("Analyse · Amoba");
  await friend.page.close();
});

test("a puzzle has a link", async ({ site, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await site.open("#train");
  await site.press("Puzzle 17");
  await site.press("Share this puzzle");
  await expect(site.button("Copied")).toBeVisible();
  const { hash } = new URL(await site.page.evaluate(() => navigator.clipboard.readText()));
  await site.press("Puzzle 2");
  const other = await site.newTab(hash);
  await expect(other.button("Puzzle 17")).toHaveAttribute("aria-current", "true");
  await other.open(hash.slice(0, -2));
  await expect(other.page.getByText("names no puzzle")).toBeVisible();
});

test.describe(() => {
  test.use(PHONE);

  test("a large board is zoomed on a phone, about the last move", async ({ site }) => {
    await site.open();
    await expect(site.button("Zoom in")).toBeHidden();
    await site.newGame(["Two players"], { "Board size": "20×20" });
    const width = async () => (await site.cell("s2").boundingBox())?.width ?? 0;
    const small = await width();
    await site.cell("s2").press("Enter");
    await site.press("Zoom in");
    await expect.poll(width).toBeCloseTo(2 * small, 0);
    await expect(site.cell("s2")).toBeInViewport();
    await expect(site.cell("a20")).not.toBeInViewport();
    await site.cell("r3").tap();
    await site.cell("r3").tap();
    await site.expectStones("s2 r3");
    await site.press("Zoom out");
    await expect.poll(width).toBeCloseTo(small, 0);
  });
});

test("the manifest has what a home screen asks for", () => {
  const manifest = JSON.parse(readFileSync("dist/manifest.webmanifest", "utf8")) as {
    icons: { src: string; sizes: string }[];
  };
  expect(manifest).toMatchObject({ name: "Amoba", start_url: "./", display: "standalone" });
  for (const side of [192, 512]) {
    const png = readFileSync(`dist/${manifest.icons.find(({ sizes }) => sizes === `${side}x${side}`)?.src ?? ""}`);
    expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([side, side]);
  }
});
