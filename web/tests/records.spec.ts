// When a stored game or analysis changes, and when it does not.

import { type Site, expect, test } from "./site";

const WIN = "a1 b1 a2 b2 a3 b3 a4 b4 a5";

async function playAlone(site: Site, moves: string, selects = {}): Promise<void> {
  await site.open();
  await site.newGame(["Two players"], selects);
  await site.play(moves);
}

test("looking changes no date, and runs no clock", async ({ site }) => {
  await site.page.clock.install({ time: "2027-03-01T12:00" });
  await playAlone(site, "h8 i9", { Clock: "30 min + 10 s" });
  await site.press("Analyse");
  await site.press("New");
  await site.expectStones("");
  await site.page.clock.setSystemTime("2027-04-02T12:00");
  await site.reopen("Analyses", "2 moves");
  await site.press("Back");
  await site.play("i9");
  await site.reopen("Games", "2 moves");
  await site.page.clock.fastForward("50:00");
  await site.page.reload();
  await expect(site.status).toContainText("Black to move");
  await site.expectShelf("Games", [/2 moves.*Mar/]);
  await site.expectShelf("Analyses", [/2 moves.*Mar/]);
  await site.play("j10");
  await site.expectShelf("Games", [/3 moves.*Apr/]);
});

test("a finished game stays on record, and going on makes a new one", async ({ site }) => {
  await playAlone(site, WIN);
  await site.press("Play again");
  await site.reopen("Games", "9 moves");
  await site.press("Undo");
  await site.press("Undo");
  await site.expectShelf("Games", [/9 moves/]);
  await site.play("h8");
  await site.expectShelf("Games", [/8 moves/, /9 moves/]);
  await site.reopen("Games", "9 moves");
  await expect(site.status).toContainText("Black wins");
});

test("the next game keeps a board that is not square", async ({ site }) => {
  await site.open("#analyse?size=9x12&moves=a1i1b1i3c1i5d1i7");
  await site.press("Play on");
  await site.play("e1");
  await site.press("Play again");
  await site.expectStones("");
  await expect(site.cell("a12")).toBeVisible();
});

test("a review is of the moves that stand, with the result, and a game has one analysis", async ({ site }) => {
  await playAlone(site, WIN);
  for (let undos = 0; undos < 5; undos++) await site.press("Undo");
  await site.press("Analyse");
  await site.page.getByRole("textbox", { name: "Comment" }).fill("hopeless");
  await site.open("#play");
  await site.resign();
  for (let reviews = 0; reviews < 2; reviews++) {
    await site.open("#play");
    await site.press("Review the game");
    await expect(site.page.getByRole("img", { name: /Black's chance/ })).toBeVisible();
  }
  expect(await site.sgf()).toMatch(/RE\[W\+1\].*\];B\[ao\];W\[bo\];B\[an\];W\[bn\]C\[hopeless\]\)$/);
  await site.expectShelf("Analyses", [/4 moves/]);
});

test("the same record opened twice is one analysis", async ({ site }) => {
  await site.open();
  for (const moves of ["h8 i9", "a1 b2", "h8 i9"]) {
    await site.paste(moves);
    await site.expectStones(moves);
  }
  await site.expectShelf("Analyses", [/2 moves/, /2 moves/]);
});

test("a game has no entry until a person has moved in it", async ({ site }) => {
  await site.open();
  await site.newGame(["White"]);
  await expect(site.status).toContainText("Black played");
  await site.expectShelf("Games", []);
  await site.playAnyOf("a1 o1");
  await expect(site.stones).toHaveCount(3);
  await site.press("Undo");
  await site.expectShelf("Games", []);

  await site.playAnyOf("a1 o1");
  await expect(site.stones).toHaveCount(3);
  await site.resign();
  await site.expectShelf("Games", [/3 moves/]);
  const visit = await site.newTab();
  await expect(visit.stones).toHaveCount(1);
  await visit.expectShelf("Games", [/3 moves/]);
});

test("Amoba's reply in a second tab makes no copy", async ({ site }) => {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  await site.page.context().route("**/worker_bg*", (route) => released.then(() => route.continue()));
  await site.open();
  await site.play("h8");
  await site.expectShelf("Games", [/1 move/]);
  const other = await site.newTab();
  release();
  for (const tab of [site, other]) await expect(tab.stones).toHaveCount(2);
  await other.expectShelf("Games", [/2 moves/]);
});

test("a deleted game is gone from every board, also after a reload", async ({ site }) => {
  await playAlone(site, "h8");
  await site.expectShelf("Games", [/1 move/]);
  const other = await site.newTab();
  await other.expectStones("h8");
  await site.press("My games");
  await site.press("Delete");
  await site.confirm("Delete");
  await expect(site.page.getByText("Nothing here yet")).toBeVisible();
  await site.expectStones("");
  for (const tab of [site, other]) {
    await tab.page.reload();
    await tab.expectShelf("Games", []);
    await tab.expectStones("");
  }
});
