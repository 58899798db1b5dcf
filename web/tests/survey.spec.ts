import { readFileSync } from "node:fs";
import { type Site, expect, test } from "./site";

/** Black leaves a five at move 11, and White makes one. Only the last four moves are judged. */
const game = (black: string, white: string, spare: string): string =>
  `(;SZ[15]RU[0]PB[${black}]PW[${white}];B[eh];W[dh];B[fh];W[ao];B[gh];W[an];B[hh];W[am]` +
  `;B[oa]C[1ms];W[al];B[${spare}];W[ak])`;
const CLUB = game("Ann", "Bob", "ob") + game("Cy", "Ann", "oc") + game("Bob", "Cy", "od") + "(;SZ[15]PB[Ann])";

const table = (site: Site, heading: string) =>
  site.page.getByRole("table").filter({ has: site.page.getByRole("columnheader", { name: heading, exact: true }) });

/** It lets the first game's review through, and holds up the others. */
function holdUpSecondGame(): void {
  const send = Reflect.get(Worker.prototype, "postMessage") as (message: unknown) => void;
  Worker.prototype.postMessage = function (message: { job?: { sgf?: string } }) {
    if (sessionStorage.getItem("free") || !message.job?.sgf?.includes("PB[Cy]")) send.call(this, message);
  };
}

for (const words of [
  {
    locale: "en-GB",
    texts: ["Player", "Review 3 games", "1 of 2 reviewed.", "Stop", "Go on", "2 of 2 reviewed.", "Colour"],
    colors: [/Black\s*1\s*\+0 =0 −1/, /White\s*1\s*\+1 =0 −0/],
    rest: ["Missed a win", "Left out: the game has no moves", "as a puzzle", "Back to the summary"],
  },
  {
    locale: "hu-HU",
    texts: ["Játékos", "3 játszma kiértékelése", "2 játszmából 1 kész.", "Leállítás", "Folytatás", "2 kész.", "Szín"],
    colors: [/Fekete\s*1\s*\+0 =0 −1/, /Fehér\s*1\s*\+1 =0 −0/],
    rest: ["Kihagyott nyerés", "Kimaradt: A játszmában nincs lépés", "feladványként", "Vissza az összesítéshez"],
  },
] as const) {
  test.describe(words.locale, () => {
    test.use({ locale: words.locale });

    test("a player's games are reviewed, stopped, resumed after a reload, and make puzzles", async ({ site }) => {
      const [player, start, half, stop, goOn, whole, color] = words.texts;
      const [missed, leftOut, solve, back] = words.rest;
      const { page } = site;
      await page.addInitScript(holdUpSecondGame);
      await site.open("#games");
      await page
        .locator("input[type=file]")
        .setInputFiles({ name: "club.sgf", mimeType: "", buffer: Buffer.from(CLUB) });
      await site.field(player).fill("ann");
      await site.press(start);
      await expect(site.status).toHaveText(half);
      await site.press(stop);
      await expect(page.getByRole("listitem").last()).toContainText(leftOut);

      await site.expectStored('"judgements"');
      await page.evaluate(() => sessionStorage.setItem("free", "yes"));
      await page.reload();
      await expect(site.status).toHaveText(half);
      await site.press(goOn);
      await expect(site.status).toContainText(whole);
      await expect(table(site, color).locator("tbody tr")).toHaveText([...words.colors]);
      await expect(page.getByRole("rowheader", { name: missed })).toBeVisible();

      await page.getByRole("button", { name: solve }).click();
      await site.expectStones("e8 d8 f8 a1 g8 a2 h8 a3 o15 a4");
      await site.play("i8");
      await expect(page.getByRole("heading", { name: / 1\/1$/ })).toBeVisible();
      await site.press(back);

      await page.getByRole("button", { name: missed }).first().click();
      await site.expectStones("e8 d8 f8 a1 g8 a2 h8 a3 o15 a4 o14");
      await expect(page.getByRole("button", { name: /o14.*missed win|o14.*kihagyott nyerés/ })).toBeVisible();
    });
  });
}

test("My games are reviewed once they are over, and the reviews can be deleted", async ({ site }) => {
  await site.open("#games");
  await site.press("Review my games");
  await expect(site.page.getByText("no finished game")).toBeVisible();
  await site.open("#play");
  await site.newGame(["White"]);
  await expect(site.status).toContainText("Black played");
  await site.playAnyOf("a1 a2");
  await expect(site.stones).toHaveCount(3);
  await site.resign();
  await site.press("My games");
  await site.press("Review my games");
  await expect(site.status).toHaveText("1 of 1 reviewed.");
  await expect(table(site, "Colour").locator("tbody tr")).toHaveText([/White\s*1\s*\+0 =0 −1/]);

  await site.press("Delete the reviews");
  await site.confirm("Delete");
  await expect.poll(async () => (await site.stored()).some((text) => text.includes('"brief"'))).toBe(false);
  await expect(site.page.getByRole("table")).toHaveCount(0);
});

test("stored reviews of version 1 are shown without being made again", async ({ site }) => {
  await site.open("#games");
  await site.press("My games");
  const buffer = readFileSync(new URL("fixtures/backup-survey.json", import.meta.url));
  await site.page.locator("dialog input[type=file]").setInputFiles({ name: "b.json", mimeType: "", buffer });
  await expect(site.page.getByText("1 of 1 reviewed.")).toBeVisible();
  await expect(site.page.getByRole("button", { name: "Missed a win" }).first()).toBeVisible();
  await site.page.getByRole("button", { name: "as a puzzle" }).click();
  await expect(site.page.getByRole("heading", { name: "Mistakes 1/1" })).toBeVisible();
});

test("a backup adds its solved mistakes to those that are here", async ({ site }) => {
  const backup = JSON.parse(readFileSync("tests/fixtures/backup-survey.json", "utf8")) as { values: object };
  const other = { ...backup.values, "survey/solved": JSON.stringify({ version: 1, solved: ["freestyle a1"] }) };
  await site.open("#games");
  for (const [values, solved] of [
    [other, 0],
    [backup.values, 1],
    [other, 1],
  ] as const) {
    await site.restore(Buffer.from(JSON.stringify({ ...backup, values })));
    await site.page.getByRole("button", { name: "as a puzzle" }).click();
    await expect(site.page.getByRole("heading", { name: `Mistakes ${solved}/1` })).toBeVisible();
  }
  await expect.poll(async () => (await site.stored()).filter((text) => text.includes("freestyle a1"))).toHaveLength(1);
});

test("solved mistakes that cannot be read are kept, and named only once", async ({ site }) => {
  const backup = JSON.parse(readFileSync("tests/fixtures/backup-survey.json", "utf8")) as { values: object };
  const values = { ...backup.values, "survey/solved": '{"version":99}' };
  await site.open("#games");
  await site.restore(Buffer.from(JSON.stringify({ ...backup, values })));
  for (const complaints of [1, 0]) {
    await site.page.getByRole("button", { name: "as a puzzle" }).click();
    await expect(site.page.getByRole("heading", { name: "Mistakes 0/1" })).toBeVisible();
    await expect(site.alert.filter({ hasText: "version 99" })).toHaveCount(complaints);
    await expect.poll(async () => (await site.stored()).filter((text) => text.includes(":99}"))).toHaveLength(1);
    await site.page.reload();
  }
});

test("a game that version 1 stored is reviewed if it is over", async ({ site }) => {
  const stored = (moves: string) => {
    const route = moves.split(";").map(() => 0);
    const sgf = `(;SZ[15]RU[0]PB[Player]PW[Amoba Beginner];${moves})`;
    const body = JSON.stringify({ version: 1, sgf, route, ply: route.length, human: "black", level: "beginner" });
    const summary = { rule: "freestyle", moves: route.length, title: "beginner" };
    return JSON.stringify({ version: 1, time: route.length, summary, body });
  };
  await site.store({
    "amoba/game/1": stored("B[hh];W[aa];B[hi];W[ao];B[hj];W[oa];B[hk];W[oo];B[hl]"),
    "amoba/game/2": stored("B[hh];W[aa]"),
  });
  await site.open("#games");
  await site.press("Review my games");
  await expect(site.status).toHaveText("1 of 1 reviewed.");
  await expect(table(site, "Colour").locator("tbody tr")).toHaveText([/Black\s*1\s*\+1 =0 −0/]);
});

test("too many games are refused at once, in Hungarian too", async ({ site }) => {
  await site.open("#games");
  await site.press("Magyar");
  await site.paste("(;SZ[15];B[hh])".repeat(1001));
  await site.press("1001 játszma kiértékelése");
  await expect(site.alert).toContainText("legfeljebb 1000 játszma");
});
