import { type Site, expect, test } from "./site";

test("it opens on an empty board, Amoba replies, and undo takes back both moves", async ({ site }) => {
  await site.open();
  await expect(site.page.getByRole("gridcell")).toHaveCount(225);
  await expect(site.page.getByRole("gridcell").first()).toHaveAccessibleName("a15");
  await site.play("h8");
  await expect(site.status).toContainText("White played");
  await expect(site.cell("h8")).toHaveAccessibleName("h8, black stone");
  await expect(site.page.getByRole("list", { name: "Moves" }).getByRole("listitem")).toHaveCount(2);

  await site.field("Move numbers").check();
  await expect(site.cell("h8")).toHaveAccessibleName("h8, black stone, 1");
  await expect(site.cell(await site.hint())).toHaveAccessibleName(/^\w+, hint$/);
  await site.press("Undo");
  await site.expectStones("");
});

test("Amoba starts when the user has White, and the user can resign", async ({ site }) => {
  await site.open();
  await site.newGame(["White", "Master"], { "Board size": "20×20" });
  await expect(site.status).toContainText("Black played");
  await expect(site.page.getByRole("gridcell")).toHaveCount(400);
  await site.press("Resign");
  await site.press("Cancel");
  await expect(site.status).toContainText("Your move");
  await site.resign();
  await expect(site.status).toHaveText(/Amoba wins\s+White resigned/);
});

test("Amoba beats a user who never blocks, and the game goes to review", async ({ site }) => {
  await site.open();
  await site.newGame(["Club"]);
  while (!(await site.status.innerText()).includes("Amoba wins")) {
    await site.playAnyOf("a1 d1 g1 j1 m1 a4 a7 a10 a13 o3 o6 o9 o12 o15 l15 i15 f15 c15 c3 m13");
    await expect(site.status).toContainText("White played");
  }
  await site.press("Review the game");
  await expect(site.page.getByRole("img", { name: /Black's chance/ })).toBeVisible();
  await expect(site.status).toContainText("White wins");
});

test("two players win by the rule that they chose, and undo takes back one move", async ({ site }) => {
  const six = "a1 a3 b1 b3 c1 c3 e1 e3 f1 f3 d1";
  await site.open();
  await site.newGame(["Two players"]);
  await site.play(six);
  await expect(site.status).toHaveText(/Black wins.*Six in a row/);
  await expect(site.page.getByRole("gridcell", { name: "winning line" })).toHaveCount(6);
  await site.press("Undo");
  await expect(site.stones).toHaveCount(10);

  await site.newGame([], { Rule: "Exactly five" });
  await site.play(six);
  await expect(site.status).toContainText("White to move");

  await site.newGame([], { Rule: "Caro" });
  await site.play("b1 a1 c1 g1 d1 a5 e1 a7 f1");
  await expect(site.status).toContainText("White to move");
});

test("renju marks a forbidden point, and refuses it", async ({ site }) => {
  await site.open();
  await site.newGame(["Two players"], { Rule: "Renju" });
  await site.play("f8 a1 g8 c1 h6 e1 h7 g1 h8");
  await expect(site.page.getByText("h8 is forbidden")).toBeVisible();
  await expect(site.cell("h8")).toHaveAccessibleName("h8, forbidden to Black");
  await expect(site.stones).toHaveCount(8);
});

test("a full board is a draw", async ({ site }) => {
  await site.open();
  await site.newGame(["Two players"], { "Board size": "5×5" });
  await site.play("a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5");
  await expect(site.status).toContainText("A draw");
});

test("the clock runs for the side to move, outlasts a reload, and ends the game", async ({ site }) => {
  const clockOf = (color: string) => site.page.getByRole("timer", { name: color });
  await site.page.clock.install();
  await site.open();
  await site.newGame(["Two players"], { Clock: "30 min + 10 s" });
  await site.play("h8");
  await site.page.clock.fastForward("20:00");
  await site.page.reload();
  await expect(clockOf("White")).toHaveText(/^(10:00|\d:\d\d)$/);
  await expect(clockOf("Black")).toHaveText("30:10");
  await site.page.clock.fastForward("11:00");
  await expect(site.status).toHaveText(/Black wins\s+Time ran out/);
});

test("in a game that is opened again, the clock waits for a move, also through a reload", async ({ site }) => {
  const running = site.page.locator(".clock.running");
  await site.open();
  await site.newGame(["Two players"], { Clock: "30 min + 10 s" });
  await site.play("h8");
  await site.press("My games");
  await site.page.getByRole("dialog").getByRole("listitem").getByRole("button").first().click();
  await expect(site.page.getByRole("dialog")).toHaveCount(0);
  await expect(running).toHaveCount(0);
  await site.page.reload();
  await expect(site.stones).toHaveCount(1);
  await expect(running).toHaveCount(0);
  await site.play("h9");
  await expect(running).toHaveCount(1);
});

const HIDINGS: Record<string, (site: Site, isHidden: boolean) => Promise<unknown>> = {
  "behind New game": (site, isHidden) => site.press(isHidden ? "New game" : "Close"),
  "behind My games": (site, isHidden) => site.press(isHidden ? "My games" : "Close"),
  // A driven browser shows every tab, so the page is told what a real one would tell it.
  "in a background tab": (site, isHidden) =>
    site.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, isHidden),
  "on another page, through a reload": async (site, isHidden) => {
    await site.page
      .getByRole("link", { name: isHidden ? "Learn" : "Play" })
      .first()
      .click();
    if (isHidden) await site.page.reload();
  },
};

for (const [where, hide] of Object.entries(HIDINGS)) {
  test(`the clock stands ${where}, and spent time stays spent`, async ({ site }) => {
    await site.page.clock.install();
    await site.open();
    await site.newGame(["Two players"], { Clock: "30 min + 10 s" });
    await site.play("h8");
    await site.page.clock.fastForward("10:30");
    await hide(site, true);
    await expect(site.page.locator(".clock.running")).toHaveCount(0);
    await site.page.clock.fastForward("40:00");
    await hide(site, false);
    await expect(site.page.locator(".clock.running")).toHaveText(/^1\d:\d\d$/);
  });
}
