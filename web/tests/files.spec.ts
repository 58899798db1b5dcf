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
  await site.expectStones("h8 i9");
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

test("an error replaces the last one, and goes with the next success", async ({ site }) => {
  await site.open("#analyse");
  await site.paste("h8 h8");
  await expect(site.alert).toHaveText([/h8/]);
  await site.paste("i9 i9");
  await expect(site.alert).toHaveText([/i9/]);
  await site.paste("j10");
  await site.expectStones("j10");
  await expect(site.alert).toHaveCount(0);
});

test("a record without a rule is read under the rule in hand, and says so", async ({ site }) => {
  await site.open();
  await site.newGame([], { Rule: "Renju" });
  await site.paste("1. g8 a1 2. i8 a4 3. h7 o1 4. h9 o4 5. o15 a15");
  await expect(site.page.getByText("No rule is stated, so it is read as: Renju")).toBeVisible();
  await expect(site.cell("h8")).toHaveAccessibleName("h8, forbidden to Black");
  expect(await site.sgf()).toContain("RU[4]");
  await site.field("Read it as").selectOption({ label: "Caro" });
  await expect(site.page.getByText("No rule is stated")).toHaveCount(0);
  expect(await site.sgf()).toContain("RU[8]");
});

test("a guessed encoding is named, and another can be chosen", async ({ site }) => {
  const comment = site.page.getByRole("textbox", { name: "Comment" });
  await site.open("#analyse");
  await site.openFile("old.sgf", Buffer.from("(;SZ[15]RU[0];B[hh]C[d\xe9j\xe0 vu, tr\xe8s f\xe2cheux])", "latin1"));
  await expect(site.page.getByText("The text is taken to be windows-1252")).toBeVisible();
  await expect(comment).toHaveValue("déjà vu, très fâcheux");
  await site.field("Encoding").selectOption({ label: "Central European (windows-1250)" });
  await expect(comment).toHaveValue("déjŕ vu, trčs fâcheux");
  await site.expectShelf("Analyses", [/1 move/]);
});

test("an odd game of a collection is named, and the others open", async ({ site }) => {
  await site.open();
  await site.paste("(;SZ[15];B[hh];W[hh])(;GM[1]SZ[19]PB[Ann];B[aa])");
  await expect(site.page.getByText(/Game 1 cannot be read: .*h8/)).toBeVisible();
  await site.page.getByRole("button", { name: "2. Ann" }).click();
  await site.expectStones("a19");
  await expect(site.page.getByText("This seems to be go")).toBeVisible();
});

test("a line that runs past a five is named, and the rest of its tree opens", async ({ site }) => {
  await site.open();
  await site.paste("(;SZ[15](;B[aa];W[ac];B[ba];W[bc];B[ca];W[cc];B[da];W[dc];B[ea];W[oo])(;B[hh]))");
  await expect(site.page.getByText("past the end of this game, with move 10 (o1)")).toBeVisible();
  await site.press("h8");
  await site.expectStones("h8");
});

test("a comment that starts like a time is kept whole", async ({ site }) => {
  const comment = site.page.getByRole("textbox", { name: "Comment" });
  await site.open("#analyse");
  await site.play("h8");
  await comment.pressSequentially("500ms was all I had");
  await site.page.reload();
  await expect(comment).toHaveValue("500ms was all I had");
});

test("of a paste with text and a picture, the text is taken", async ({ site }) => {
  const paste = (element: Element) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "h8 i9");
    clipboardData.setData("text/html", "<p>h8 i9</p>");
    clipboardData.items.add(new File(["\x89PNG"], "image.png", { type: "image/png" }));
    return element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  };
  await site.open("#analyse");
  const isLeftToTheBox = await site.page.getByRole("textbox", { name: "Comment" }).evaluate(paste);
  expect(isLeftToTheBox).toBe(true);
  await site.page.locator("body").evaluate(paste);
  await site.expectStones("h8 i9");
  await expect(site.alert).toHaveCount(0);
});

test("a link gives its position on any page, or says that it is cut short", async ({ site }) => {
  await site.open("#play?moves=h8i9j10");
  await site.expectStones("h8 i9 j10");
  await site.press("Save, share");
  const { hash } = new URL(await site.field("Link to this position").inputValue());
  await site.open(hash.slice(0, -1));
  await expect(site.alert).toContainText("the link is cut short");
  await site.expectStones("h8 i9 j10");
  await site.paste("https://notes.example/#g:E8D8F8,c:3");
  await site.expectStones("e8 d8 f8");
  for (const [query, stone] of [
    ["black=", "c3"],
    ["white=", "d4"],
  ] as const) {
    await site.open(`#play?${query}${stone}`);
    await site.expectStones(stone);
  }
  await site.open("#play?length=4");
  await expect(site.alert).toContainText("the link is cut short");
});

test("a library whose first line lands on a stone opens, with that move named", async ({ site }) => {
  await site.open();
  await site.paste("(;SZ[15];B[hh](;W[ig];B[hh];W[aa])(;W[gg]))");
  await site.expectStones("h8 i9");
  await expect(site.page.getByText("against the rules, with move 3 (h8)")).toBeVisible();
});
