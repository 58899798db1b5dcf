import { readFileSync } from "node:fs";
import { type Site, expect, test } from "./site";

const { puzzles } = JSON.parse(readFileSync("../study/puzzles.json", "utf8")) as { puzzles: unknown[] };

async function solve(site: Site): Promise<void> {
  do {
    await site.play(await site.hint());
    await expect(site.status).toContainText(/Right|Solved/);
  } while (!(await site.status.innerText()).includes("Solved"));
}

for (const [kind, rule, refutation] of [
  ["Fours", "Five or more", /That is no four|makes five/],
  ["Threats", "Renju", /answers|makes five/],
  ["Defence", "Exactly five", /wins by force: \w+ \w+/],
] as const) {
  test(`${kind}: a wrong move is refuted, and the solution is kept as progress`, async ({ site }) => {
    await site.open("#train");
    await site.pick(kind);
    await site.field("Rule").selectOption({ label: rule });
    const stones = await site.stones.count();
    await site.playAnyOf("a1 o1 a15");
    await expect(site.status).toContainText(refutation);
    await expect(site.stones).toHaveCount(stones + 2);
    await site.press("Try again");
    await solve(site);

    await site.page.reload();
    await expect(site.page.getByText(`1/${puzzles.length} solved`)).toBeVisible();
    await expect(site.button("Puzzle 1, solved")).toHaveAttribute("aria-current", "true");
  });
}

test("a puzzle whose solution was shown does not count", async ({ site }) => {
  await site.open("#train");
  const stones = await site.stones.count();
  await site.press("Solution");
  await site.press("Next move");
  await expect(site.stones).toHaveCount(stones + 2);
  await site.press("Undo");
  await solve(site);
  await expect(site.status).toContainText("Come back later");
  await expect(site.button("Puzzle 1")).toBeVisible();
});

test("two tabs add up their progress", async ({ site }) => {
  await site.open("#train");
  const other = await site.newTab("#train");
  await other.press("Puzzle 2");
  await solve(other);
  await solve(site);
  for (const tab of [site, other]) await expect(tab.page.getByText(`2/${puzzles.length} solved`)).toBeVisible();
});
