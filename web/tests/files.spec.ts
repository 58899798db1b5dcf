import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "./site";

const TREE = "(;SZ[15]PB[<b>Anna</b>]PW[Béla];B[hh](;W[ig]C[<img src=x onerror=alert(1)>])(;W[gi]))";

for (const [button, extension] of [
  ["Save SGF", "sgf"],
  ["Save .lib", "lib"],
] as const) {
  test(`a tree is saved as .${extension} and opened again, and its text stays text`, async ({ site }) => {
    await site.open("#analyse");
    await site.openFile("game.sgf", Buffer.from(TREE));
    await expect(site.page.getByText("<b>Anna</b> – Béla")).toBeVisible();
    await site.press("Save, share");
    await expect(site.page.getByText(/A \.lib leaves out:.*the players' names/)).toBeVisible();
    const downloading = site.page.waitForEvent("download");
    await site.press(button);
    const download = await downloading;
    expect(download.suggestedFilename()).toMatch(new RegExp(`^amoba-[\\d-]+\\.${extension}$`));
    await site.press("Close");

    await site.press("New");
    await site.expectStones("");
    await site.openFile(download.suggestedFilename(), readFileSync(await download.path()));
    await site.expectStones("h8 i9");
    await expect(site.page.getByRole("textbox", { name: "Comment" })).toHaveValue("<img src=x onerror=alert(1)>");
    await site.press("g7");
    await site.expectStones("h8 g7");
  });
}

test("a dropped file opens from any page, and a collection offers its games", async ({ site }) => {
  await site.open();
  const games = gzipSync("(;SZ[15]PB[Anna];B[hh])(;SZ[20]PB[Győző];B[aa];W[tt])");
  await site.page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "games.sgf.gz"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, Array.from(games));
  await site.field("Player").fill("gyozo");
  await expect(site.page.getByText("Showing 1 of 1")).toBeVisible();
  await site.page.getByRole("button", { name: "Győző" }).click();
  await site.expectStones("a20 t1");
});

test("a bad file, text or link gives its cause, and the analysis stays", async ({ site }) => {
  await site.open("#analyse?moves=h8i9");
  await site.openFile("broken.sgf", Buffer.from("(;SZ[15];B[hh];W[hh])"));
  await expect(site.alert).toHaveText(/broken\.sgf could not be opened.*h8/);
  await site.press("Close");

  await site.paste("h8 i9 h8");
  await expect(site.alert).toHaveText(/could not be read as a game.*h8/);
  await site.press("Close");

  await site.open("#analyse?rule=chess&moves=h8");
  await expect(site.alert).toHaveText(/link could not be opened.*unknown rule "chess"/);
  await site.expectStones("h8 i9");
});

test("a tree too large to keep says so, and a reload keeps the line in hand", async ({ site }) => {
  const points = Array.from("abcdefghijklmno").flatMap((x) => Array.from("abcdefghijklmno", (y) => x + y));
  const replies = (first: string) => points.filter((point) => point !== first).map((point) => `(;W[${point}])`);
  const tree = `(;SZ[15]${points.map((point) => `(;B[${point}]${replies(point).join("")})`).join("")})`;
  await site.open("#analyse");
  await site.openFile("library.sgf", Buffer.from(tree));
  await expect(site.page.getByText("too large for the browser to keep")).toBeVisible();
  await site.page.reload();
  await site.expectStones("a15 a14");
});
