import { readFileSync } from "node:fs";
import { type Site, expect, test } from "./site";

interface Puzzle {
  position: string;
  solution: string;
}

const puzzles = ["starters", "puzzles"].flatMap(
  (name) => (JSON.parse(readFileSync(`../study/${name}.json`, "utf8")) as { puzzles: Puzzle[] }).puzzles,
);

const pointsOf = (text: string): string[] => text.match(/[a-z]\d+/g) ?? [];

/** Without help from the page. */
async function solve(site: Site): Promise<void> {
  await expect(site.stones.first()).toBeVisible();
  const stones = await site.stones.evaluateAll((cells) => cells.map((cell) => cell.dataset.point).sort());
  const puzzle = puzzles.find(({ position }) => pointsOf(position).sort().join() === stones.join());
  for (const point of pointsOf(puzzle?.solution ?? "").filter((_, index) => index % 2 === 0)) {
    await site.play(point);
    await expect(site.status).toContainText(/Right|Solved/);
  }
  await expect(site.status).toContainText("Solved");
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
    if (kind === "Fours") await site.field("Grade").selectOption({ label: "Easy (0/30)" });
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
  await site.field("Grade").selectOption({ label: "Easy (0/30)" });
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

test("hints do not count either, nor does the same puzzle until an hour later", async ({ site }) => {
  await site.open("#train");
  do {
    // The idea and the stones come before the move.
    await site.press("Hint");
    await site.press("Hint");
    await site.play(await site.hint());
    await expect(site.status).toContainText(/Right|Solved/);
  } while (!(await site.status.innerText()).includes("Solved"));
  await expect(site.status).toContainText("You had help");

  await site.page.reload();
  await site.press("Puzzle 1");
  await solve(site);
  await expect(site.status).toContainText("You had help");

  await site.page.clock.setSystemTime(Date.now() + 61 * 60_000);
  await site.press("Puzzle 1");
  await solve(site);
  await expect(site.button("Puzzle 1, solved")).toBeVisible();
});

test("each tab returns to its own puzzle", async ({ site }) => {
  await site.open("#train");
  const other = await site.newTab("#train");
  await other.press("Puzzle 2");
  await Promise.all([site.page.reload(), other.page.reload()]);
  await expect(site.button("Puzzle 1")).toHaveAttribute("aria-current", "true");
  await expect(other.button("Puzzle 2")).toHaveAttribute("aria-current", "true");
});

test("a refutation is stepped through, and Enter on Try again leads back to the board", async ({ site }) => {
  await site.open("#train");
  await site.pick("Defence");
  const stones = await site.stones.count();
  await site.playAnyOf("a1 o1");
  await site.press("Next move");
  await expect(site.stones).toHaveCount(stones + 3);
  await expect(site.page.getByRole("gridcell", { name: "possible stone" })).toHaveCount(0);
  await site.button("Try again").press("Enter");
  await expect(site.stones).toHaveCount(stones);
  await expect(site.page.locator("[role=gridcell]:focus")).toHaveCount(1);
});

test("a renju puzzle for White shows the points that are forbidden to Black", async ({ site }) => {
  await site.open("#train");
  await site.field("Rule").selectOption({ label: "Renju" });
  await site.field("Grade").selectOption({ label: "Easy (0/30)" });
  const forbidden = site.page.getByRole("gridcell", { name: "forbidden to Black" });
  const isFound = async () => (await forbidden.count()) > 0 && (await site.status.innerText()).includes("White wins");
  for (let number = 1; number <= 30 && !(await isFound()); number++) await site.press(`Puzzle ${number}`);
  await expect(forbidden.first()).toBeVisible();
  await expect(site.status).toContainText("White wins");
});
