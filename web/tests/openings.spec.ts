import { expect, test } from "./site";

test("two players go through Soosõrv-8, and are told what each step allows", async ({ site }) => {
  await site.open();
  await site.newGame(["Two players"], { Rule: "Renju", "Opening rule": "Soosõrv-8" });
  await expect(site.status).toContainText("Place a black stone on the centre");
  await site.play("h8 a1");
  await expect(site.page.getByText("a1 is outside the marked square")).toBeVisible();
  await expect(site.status).toContainText("You lay the first three stones, of both colours");
  await site.play("h9 h6");
  await expect(site.status).toContainText("Player 2 to move");
  await site.press("Swap to Black");
  await expect(site.status).toContainText("Player 2 swapped to Black. Place a white stone");
  await site.play("h10");
  await site.press("Name it");
  await site.page.reload();
  await expect(site.status).toContainText("Black must offer 2 fifth stones");
  await site.press("Stay Black");
  await site.play("g7 i7");
  await expect(site.page.getByText("i7 is the mirror image of an offer")).toBeVisible();
  await site.play("g7");
  await expect(site.status).toContainText("Offer fifth stone 1 of 2");
  await site.play("g7 g8");
  await expect(site.status).toContainText("Pick the one that stays");
  await site.play("g7");
  await site.expectStones("h8 h9 h6 h10 g7");
  await expect(site.status).toContainText("White to move");
});

for (const rule of ["Swap2", "RIF", "Yamaguchi", "Soosõrv-8", "Taraguchi-10"]) {
  test(`Amoba takes the first seat of ${rule}, up to the user's ordinary move`, async ({ site }) => {
    await site.open();
    await site.newGame(["White"], { Rule: "Renju", "Opening rule": rule });
    const stay = site.page.getByRole("button", { name: /^(Stay|Name it)/ });
    for (;;) {
      await expect(site.status).toContainText("Your move");
      const step = await site.status.innerText();
      if (step.includes("played")) break;
      if (await stay.isVisible()) await stay.click();
      else if (step.includes("Pick the one"))
        await site.page.getByRole("gridcell", { name: "possible stone" }).first().click();
      else await site.play(await site.hint());
    }
    expect(await site.stones.count()).toBeGreaterThanOrEqual(rule === "Swap2" ? 3 : 5);
    await expect(site.alert).toHaveCount(0);
  });
}

test("Amoba says which colour it has taken", async ({ site }) => {
  await site.open();
  await site.newGame([], { "Opening rule": "Swap2" });
  await site.play("h8 a1 h9");
  await expect(site.status).toContainText("Amoba swapped to Black. You are White.");
});

test("an opening rule that needs a centre is not offered with an even board", async ({ site }) => {
  await site.open();
  await site.press("New game");
  await site.field("Board size").selectOption({ label: "20×20" });
  await expect(site.field("Opening rule").getByRole("option")).toHaveText(["None", "Swap2"]);
  await site.field("Board size").selectOption({ label: "15×15" });
  await site.field("Opening rule").selectOption({ label: "RIF" });
  await expect(site.field("Board size")).not.toContainText("20×20");
  await expect(site.page.getByRole("dialog")).toContainText("need a board with an odd side");
});

test("a book is fetched only for its opening rule, and Amoba plays on without it", async ({ site }) => {
  const fetched: string[] = [];
  await site.page.route("**/*.db", (route) => {
    fetched.push(route.request().url());
    return fetched.length === 1 ? route.abort() : route.continue();
  });
  await site.open();
  await site.newGame(["White"], { Rule: "Renju", "Opening rule": "Swap2" });
  await expect(site.stones).toHaveCount(3);
  expect(fetched).toEqual([]);
  await site.newGame(["Second"], { "Opening rule": "RIF" });
  await expect(site.cell("h8")).toHaveAccessibleName(/black/i);
  await site.newGame(["Second"], { Rule: "Exactly five", "Opening rule": "Swap2" });
  await expect(site.button("Swap to Black")).toBeVisible();
  expect(fetched).toEqual([expect.stringContaining("renju15"), expect.stringContaining("swap2-standard15")]);
  await expect(site.alert).toHaveCount(0);
});
