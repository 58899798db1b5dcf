import { expect, test } from "./site";

test("the best moves stand on the board with their chances, and a click plays one", async ({ site }) => {
  await site.open("#analyse?rule=standard&moves=c3d5e4f3");
  const lines = site.page.getByRole("region", { name: "Engine" }).getByRole("button", { name: /^\d+% \w+/ });
  await expect(lines).toHaveCount(3);
  await expect(site.page.getByRole("gridcell", { name: /best move, \d+%$/ })).toHaveCount(1);
  await expect(site.page.getByRole("gridcell", { name: /candidate, \d+%$/ })).toHaveCount(2);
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

test("a click on a forbidden point does not end a forced win", async ({ site }) => {
  await site.open("#analyse?rule=renju&moves=f8b1g8c1h6d1h7o15o1");
  await site.press("Show the forced win");
  await expect(site.status).toContainText("White wins by force");
  await site.play("h8");
  await expect(site.page.getByText("h8 is forbidden")).toBeVisible();
  await expect(site.status).toContainText("White wins by force");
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
  await site.press("Delete");
  await site.confirm("Delete");
  await site.press("To the end");
  await site.expectStones("h8 g7");
  await expect(site.button("i9")).toHaveCount(0);
});

test("any position is set up, carried by a link and played on", async ({ site }) => {
  await site.open("#analyse");
  await site.press("Set up");
  await site.page.getByRole("group", { name: "Stone to add" }).getByLabel("White stone").check();
  await site.play("d4 e4 f4 g4 k9 k9");
  await site.page.getByRole("group", { name: "Side to move" }).getByLabel("White").check();
  await site.press("Done");
  await site.press("Save, share");
  const link = new URL(await site.field("Link to this position").inputValue());

  const other = await site.newTab(link.hash);
  await other.expectStones("d4 e4 f4 g4");
  await expect(other.status).toContainText("White to move");
  await other.press("Play on");
  await expect(other.status).toContainText("Your move");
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
  await expect(remark).toContainText("This leaves a four.");

  await site.page.unrouteAll();
  await site.page.reload();
  await site.pick("Review");
  await remark.getByRole("button", { name: "Retry" }).click();
  await site.play("m2");
  await expect(site.status).toContainText("m2 gives a chance of 0%");
  await site.press("Try again");
  await site.play("i8");
  await expect(site.status).toContainText("Good move");
  await site.press("Solution");
  await expect(site.status).toContainText("i8 gives a chance of 100%");
  await expect(site.status).not.toContainText("Good move");
});

test("mirror images share one of the best lines", async ({ site }) => {
  await site.open("#analyse?rule=renju&moves=h8h9h6h10");
  await site.field("Lines").selectOption({ label: "5" });
  const firsts = site.page.locator(".line strong");
  await expect(firsts).toHaveCount(5);
  const lines = await firsts.allInnerTexts();
  const mirror = (point: string) => String.fromCharCode(2 * 104 - point.charCodeAt(0)) + point.slice(1);
  for (const [first = "", twin = first] of lines.map((line) => line.split(" = "))) expect(twin).toBe(mirror(first));
  expect(new Set(lines.flatMap((line) => line.split(" = "))).size).toBe(lines.join(" = ").split(" = ").length);
});

test("a forced win is a marked variation, and the result stays with its line", async ({ site }) => {
  await site.open();
  await site.paste("(;SZ[15]RE[B+]PB[ann]PW[bob];B[eh];W[dh];B[fh];W[ao];B[gh];W[co];B[hg];W[mo];B[hf];W[oo])");
  await site.press("Show the forced win");
  await site.press("Done");
  await expect(site.field("Comment").last()).toHaveValue("Amoba's line: Black wins by force.");
  expect(await site.sgf()).toMatch(/RE\[B\+\].*;W\[oo\]\(;\)\(;B/);

  await site.press("Main line");
  await site.press("end of the game");
  await site.press("Main line");
  expect(await site.sgf()).toMatch(/RE\[B\+\].*;W\[oo\]\(;\)\(;B/);

  await site.press("Players and result");
  await site.field("White's name").fill("Béla");
  await site.field("Event").fill("Cup");
  await site.field("Result").selectOption({ label: "½–½" });
  await site.press("Done");
  await site.page.reload();
  await expect(site.page.getByText("ann – Béla · ½–½ · Cup")).toBeVisible();
});

test("a set-up stone is no foul, two fives are refused, and a set-up outlasts a reload", async ({ site }) => {
  await site.open("#analyse");
  await site.field("Rule").selectOption({ label: "Renju" });
  await site.press("Set up");
  await site.pick("White stone");
  await site.play("c3 d3 e3");
  await site.page.reload();
  await site.play("g8 i8 h7 h9 h8");
  await site.pick("White");
  await site.press("Done");
  await expect(site.status).toContainText("White to move");
  await expect(site.stones).toHaveCount(8);

  await site.press("Set up");
  await site.play("f8 j8");
  await site.pick("White stone");
  await site.play("f3 g3");
  await site.press("Done");
  await expect(site.alert).toContainText("both sides have five");
});

test("a set-up that changes nothing keeps the game", async ({ site }) => {
  await site.open("#analyse?moves=h8i9j10");
  await site.expectStones("h8 i9 j10");
  await site.press("Set up");
  await site.play("h8 h8");
  await site.press("Done");
  await site.press("Back");
  await site.expectStones("h8 i9");
});

test("White sees the points that are forbidden to Black, and may play there", async ({ site }) => {
  await site.open("#analyse?rule=renju&moves=f8a1g8c1h6e1h7");
  await expect(site.cell("h8")).toHaveAccessibleName(/^h8, forbidden to Black/);
  await site.play("h8");
  await expect(site.cell("h8")).toHaveAttribute("data-stone", "white");
});

test("a cell's text is drawn whole, over the engine's choice and beside a mark", async ({ site }) => {
  await site.open();
  await site.paste("(;SZ[15]AB[eh][fh][gh][hh]AW[dh]PL[B]LB[ih:winning][aa:a very long text]MA[ih])");
  await expect(site.page.locator(".mark.best .ring")).toHaveCount(1);
  await expect(site.page.locator(".mark.best text")).toHaveCount(0);
  await expect(site.page.locator(".mark.label").first()).toHaveText("winning");
  await expect(site.page.getByText("a15: a very long text")).toBeVisible();
});

test("Left steps through the game on the Review tab too", async ({ site }) => {
  await site.open("#analyse?moves=h8i9");
  await site.expectStones("h8 i9");
  await site.pick("Review");
  await site.page.keyboard.press("ArrowLeft");
  await site.expectStones("h8");
  await expect(site.page.getByRole("radio", { name: "Review" })).toBeChecked();
});

test("a review stores its game when it starts and when it ends, not after each move", async ({ site }) => {
  await site.page.addInitScript(() => {
    const counts = new Set<number>();
    const stringify = JSON.stringify;
    JSON.stringify = (value: { state?: unknown } | null, ...rest: []) => {
      if (typeof value?.state === "string") counts.add(value.state.split('"played"').length - 1);
      document.documentElement.dataset.judged = [...counts].join();
      return stringify(value, ...rest);
    };
  });
  await site.open("#analyse?moves=e8d8f8a1g8a2h8a3i8");
  await site.pick("Review");
  await site.press("Review this game");
  await expect(site.page.locator("html")).toHaveAttribute("data-judged", "0,9");
});
