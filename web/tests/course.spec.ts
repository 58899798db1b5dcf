import { readFileSync } from "node:fs";
import { en } from "../src/course/en";
import { hu } from "../src/course/hu";
import { expect, test } from "./site";

interface Lesson {
  exercises: { name: keyof typeof en.exercises; turns: { answers: string }[] }[];
}

const lessons = JSON.parse(readFileSync("../study/course.json", "utf8")) as Lesson[];

for (const [locale, texts, invitation] of [
  ["en-GB", en, "Take the lessons"],
  ["hu-HU", hu, "Nézd meg a leckéket"],
] as const) {
  test.describe(() => {
    test.use({ locale, viewport: { width: 360, height: 640 } });

    test(`every lesson is played through on a phone, in ${locale}`, async ({ site }) => {
      const expectWhole = async (text: string | undefined) => {
        await expect(site.status).toContainText(text ?? "a text that is missing");
        expect(await site.status.evaluate((box) => box.scrollHeight - box.clientHeight), text).toBeLessThan(2);
      };
      await site.open();
      await site.page.getByRole("link", { name: invitation }).click();
      for (const { name, turns } of lessons.flatMap((lesson) => lesson.exercises)) {
        const [, task, moral] = texts.exercises[name];
        await expectWhole(task);
        for (const { answers } of turns) await site.cell(/[a-z]\d+$/.exec(answers)?.[0] ?? "").press("Enter");
        await expectWhole(moral);
        if (name !== "caroBlock") await site.page.locator(".as-primary").press("Enter");
      }
      await expect(site.page.getByRole("img", { name: texts.finished })).toHaveCount(lessons.length);
      await site.press(texts.toPuzzles);
      await expect(site.status).toContainText(/wins in 1 move|1 lépésben nyer/);
    });
  });
}

test("a wrong move is not played, and a hint gives the idea, then the stones, then the move", async ({ site }) => {
  await site.open("#course");
  await site.play("a1");
  await expect(site.status).toContainText("Not a1");
  await expect(site.stones).toHaveCount(8);
  for (const [text, stones, moves] of [
    ["You can make five", 0, 0],
    ["Look at", 4, 0],
    ["Hint: j8", 4, 1],
  ] as const) {
    await site.press("Hint");
    await expect(site.status).toContainText(text);
    await expect(site.page.locator(".mark.clue")).toHaveCount(stones);
    await expect(site.page.locator(".mark.hint")).toHaveCount(moves);
  }
  await site.play("j8");
  await site.press("Next");
  await site.play("e5");
  await site.open("#friend?v=1&id=1&rule=caro&size=15&chars=2&play=h8");
  await site.expectStones("h8");
  await site.press("My games");
  const { values } = JSON.parse((await site.download("Back up")).toString()) as { values: object };
  expect(Object.keys(values)).toEqual(expect.arrayContaining(["course/five", "friend/1/001"]));
});

test("a backup brings back lessons, friends' games and the board's look", async ({ site }) => {
  await site.open("#course");
  await site.press("My games");
  const reloaded = site.page.waitForEvent("load");
  await site.field("Restore").setInputFiles("tests/fixtures/backup-course-friend.json");
  await reloaded;
  await expect(site.page.getByRole("img", { name: "finished" })).toHaveCount(1);
  await expect(site.status).toContainText("Fill the gap");
  await expect(site.page.locator(".sign")).toHaveCount(8);
  await site.open("#friend");
  await site.press("Your friend's move · Renju · 3 moves");
  await site.expectStones("h8 i9 j10");
  await site.open("#play");
  await expect(site.field("Show Amoba's threats")).toBeChecked();
});

test("Amoba's threats can be shown, at the lowest levels only", async ({ site }) => {
  await site.open("#analyse?moves=a1g8c1h8o1i8");
  await site.press("Play on");
  await site.field("Show Amoba's threats").check();
  await expect(site.status).toContainText("open three");
  await expect(site.page.getByRole("gridcell", { name: /^[ghi]8.*threat/ })).toHaveCount(3);
  await site.newGame(["Club"]);
  await expect(site.field("Show Amoba's threats")).toHaveCount(0);
});

test("a hint in a game names the idea, then rings the stones, then marks the move", async ({ site }) => {
  await site.open("#analyse?moves=f8g8a1h8c1i8o1j8");
  await site.press("Play on");
  for (const [text, stones, moves] of [
    ["Your opponent has a four. Stop it. Ask again", 0, 0],
    ["Look at", 4, 0],
    ["Hint: k8", 4, 1],
  ] as const) {
    await site.press("Hint");
    await expect(site.status).toContainText(text);
    await expect(site.page.locator(".mark.clue")).toHaveCount(stones);
    await expect(site.page.locator(".mark.hint")).toHaveCount(moves);
  }
});
