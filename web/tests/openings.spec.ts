import { expect, test } from "./site";

test("two players go through Soosõrv-8, and are told what each step allows", async ({ site }) => {
  await site.open();
  await site.newGame(["Two players"], { Rule: "Renju", "Opening rule": "Soosõrv-8" });
  await expect(site.status).toContainText("Place a black stone on the centre");
  await site.play("h8 a1");
  await expect(site.page.getByText("a1 is outside the marked square")).toBeVisible();
  await site.play("h9 h6");
  await expect(site.status).toContainText("Player 2 to move");
  await site.press("Swap to Black");
  await site.play("h10");
  await site.press("Name it");
  await site.page.reload();
  await expect(site.status).toContainText("Black must offer 2 fifth stones");
  await site.press("Stay Black");
  await site.play("g7 i7");
  await expect(site.page.getByText("i7, or its mirror image, is offered already")).toBeVisible();
  await site.play("g8");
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

test("an opening rule that needs a centre says so on an even board", async ({ site }) => {
  await site.open();
  await site.newGame([], { "Board size": "20×20", "Opening rule": "RIF" });
  await expect(site.alert).toContainText("has no centre");
});
