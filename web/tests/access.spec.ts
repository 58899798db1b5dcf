import axe from "axe-core";
import { PHONE, type Site, expect, test } from "./site";

test("the keyboard alone plays a move, and the reply is announced", async ({ site }) => {
  await site.open();
  await site.button("Magyar").focus();
  await site.page.keyboard.press("Tab");
  await expect(site.cell("h8")).toBeFocused();
  for (const key of ["Home", "ArrowRight", "ArrowUp", "Enter"]) await site.page.keyboard.press(key);
  await expect(site.status).toHaveText(/White played [a-o]\d+/);
  await expect(site.cell("b9")).toBeFocused();
  await expect(site.cell("b9")).toHaveAccessibleName("b9, black stone");
});

test.describe("on a Hungarian phone", () => {
  test.use({ ...PHONE, locale: "hu-HU" });

  test("a stone takes two taps on one point", async ({ site }) => {
    await site.open();
    await site.cell("g7").tap();
    await site.cell("h8").tap();
    await expect(site.page.getByText("h8: koppints rá még egyszer")).toBeVisible();
    await site.expectStones("");
    await site.cell("h8").tap();
    await expect(site.cell("h8")).toHaveAttribute("data-stone", "black");
  });

  test("the page is in Hungarian, until the switch says otherwise", async ({ site }) => {
    await site.open();
    await expect(site.page).toHaveTitle("Játék · Amőba");
    await site.press("Új játék");
    await expect(site.field("Szabály")).toHaveText(/^Öt vagy többPontosan öt/);
    await site.pick("Mester");
    await site.page.keyboard.press("Escape");
    await site.press("English");
    await site.page.reload();
    await expect(site.status).toContainText("Your move");
    await expect(site.page.locator("html")).toHaveAttribute("lang", "en");
  });
});

async function expectSound(site: Site): Promise<void> {
  await site.page.evaluate(axe.source);
  const faults = await site.page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`);
  });
  expect(faults).toEqual([]);
  const width = await site.page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(site.page.viewportSize()?.width ?? 0);
}

for (const [name, options] of Object.entries({
  "a light, English desktop": { colorScheme: "light" },
  "a dark, Hungarian phone": { ...PHONE, colorScheme: "dark", locale: "hu-HU" },
} as const)) {
  test.describe(`on ${name}`, () => {
    test.use(options);

    test("axe finds no violation, and no page is wider than the screen", async ({ site }) => {
      const press = (name: RegExp) => site.page.getByRole("button", { name }).first().click();
      await site.open();
      await expect(site.page.locator("html")).toHaveAttribute("data-theme", options.colorScheme);
      await site.cell("h8").press("Enter");
      await expect(site.stones).toHaveCount(2);
      await expectSound(site);
      await press(/New game|Új játék/);
      await site.page.getByLabel(/Two players|Két játékos/).check();
      await site.page.getByLabel(/Opening rule|Megnyitás/).selectOption({ label: "Swap2" });
      await site.page.getByLabel(/Clock|Óra/).selectOption({ index: 5 });
      await expectSound(site);
      await press(/Start|Kezdés/);
      await expectSound(site);
      for (const page of ["#train", "#learn", "#progress", "#course", "#friend"]) {
        await site.open(page);
        await expectSound(site);
      }
      await site.paste("(;SZ[15]AB[eh][fh][gh][hh]AW[dh][ao][an][am][al](;B[ob]C[late];W[ak])(;B[ih]))");
      await site.page.getByRole("radio", { name: /Review|Kiértékelés/ }).check();
      await press(/Review this|kiértékelése/);
      await expect(site.page.getByText(/found\.|hibát talált/)).toBeVisible();
      await expectSound(site);
      await site.page.getByRole("radio", { name: /Moves|Lépések/ }).check();
      await expectSound(site);
    });
  });
}
