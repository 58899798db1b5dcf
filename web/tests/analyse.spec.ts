import { expect, test } from "./site";

test("the best moves stand on the board with their chances, and a click plays one", async ({ site }) => {
  await site.open("#analyse?rule=standard&moves=c3d5e4f3");
  const lines = site.page.getByRole("region", { name: "Engine" }).getByRole("button", { name: /^\d+% \w+/ });
  await expect(lines).toHaveCount(3);
  await expect(site.page.getByRole("gridcell", { name: /best move, \d+$/ })).toHaveCount(1);
  await expect(site.page.getByRole("gridcell", { name: /candidate, \d+$/ })).toHaveCount(2);
  await lines.first().click();
  await expect(site.stones).toHaveCount(5);
});

test("a forced win is shown step by step, up to the five", async ({ site }) => {
  await site.open("#analyse?moves=h8a1i8a3j9a15j10o1");
  await site.press("Show the forced win");
  await expect(site.status).toContainText("Black wins by force");
  const length = Number(/1 of (\d+)/.exec(await site.status.innerText())?.[1]);
  for (let step = 1; step < length; step++) await site.press("Next move");
  await expect(site.status).toContainText("Five in a row");
  await expect(site.stones).toHaveCount(8 + length);
});

test("variations and comments are edited, and outlast a reload", async ({ site }) => {
  await site.open("#analyse");
  await site.play("h8 i9 j10");
  await site.page.keyboard.press("ArrowLeft");
  await site.page.keyboard.press("ArrowLeft");
  await site.play("g7");
  await site.page.getByRole("textbox", { name: "Comment" }).pressSequentially("an őrült idea");
  await site.page.reload();
  await site.expectStones("h8 g7");
  await expect(site.page.getByRole("textbox", { name: "Comment" })).toHaveValue("an őrült idea");

  await site.press("Main line");
  await site.press("i9");
  await expect(site.page.getByRole("textbox", { name: "Comment" })).toHaveValue("");
  site.page.once("dialog", (dialog) => void dialog.accept());
  await site.press("Delete");
  await site.press("To the end");
  await site.expectStones("h8 g7");
  await expect(site.button("i9")).toHaveCount(0);
});

test("any position is set up, carried by a link and played on", async ({ site }) => {
  await site.open("#analyse");
  await site.press("Set up");
  await site.page.getByRole("group", { name: "Stone to add" }).getByLabel("White").check();
  await site.play("d4 e4 f4 g4 k9 k9");
  await site.page.getByRole("group", { name: "Side to move" }).getByLabel("White").check();
  await site.press("Done");
  await site.press("Save, share");
  const link = new URL(await site.field("Link to this position").inputValue());

  const other = await site.newTab(link.hash);
  await other.expectStones("d4 e4 f4 g4");
  await expect(other.status).toContainText("White to move");
  await other.press("Play on");
  await other.play("h4");
  await expect(other.status).toContainText("You win");
});

test("a review finds a missed win, which can be retried, also after a reload", async ({ site }) => {
  await site.open();
  await site.paste("(;SZ[15]AB[eh][fh][gh][hh]AW[dh][ao][an][am][al];B[ob];W[ak])");
  await site.pick("Review");
  await site.press("Review this game");
  await expect(site.page.getByText("1 mistake found")).toBeVisible();

  await site.page.route("**/worker_bg*", (route) => route.abort());
  await site.page.reload();
  await site.pick("Review");
  const remark = site.page.getByRole("listitem").filter({ hasText: /1\.\s+o14 missed win/ });
  await expect(remark).toContainText("from 100% to 0%");

  await site.page.unrouteAll();
  await site.page.reload();
  await site.pick("Review");
  await remark.getByRole("button", { name: "Retry" }).click();
  await site.play("m2");
  await expect(site.status).toContainText("m2 gives a chance of 0%");
  await site.press("Try again");
  await site.play("i8");
  await expect(site.status).toContainText("Good move");
});
