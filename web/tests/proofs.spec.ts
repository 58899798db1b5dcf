// Oracle, and Prove in the analysis.

import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { BrowserContext } from "@playwright/test";
import { expect, test } from "./site";

/** `.ci/web` builds it. */
const AMOBA = resolve("..", process.env.CARGO_TARGET_DIR ?? "target", "debug/amoba");
const THREATS = "#analyse?rule=freestyle&moves=h8i9g9h9i7j6g7f9";

function fetchedProofs(context: BrowserContext): string[] {
  const names: string[] = [];
  context.on("request", (request) => names.push(...(/(\w+15)-.*\.proof$/.exec(request.url())?.slice(1) ?? [])));
  return names;
}

test("the proofs have the size that the page says", () => {
  const proofs = readdirSync("../books").filter((name) => name.endsWith(".proof"));
  const sizes = new Set(proofs.map((name) => (statSync(`../books/${name}`).size / 1e6).toFixed(1)));
  expect([...sizes]).toEqual(/PROOF_MB = (.*);/.exec(readFileSync("src/i18n/en.ts", "utf8"))?.slice(1));
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("a proof is fetched only when Oracle needs it, and then serves offline", async ({ site, context }) => {
    const fetched = fetchedProofs(context);
    await site.open();
    await site.page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
    await site.newGame(["Black", "Oracle"]);
    await expect(site.page.getByText("Oracle plays this game as Master")).toBeVisible();
    expect(fetched).toEqual([]);
    await site.newGame(["White", "Oracle"]);
    await expect(site.status).toContainText("Black played h8. Amoba will win within 26 moves.");
    await site.play("h9");
    await expect(site.status).toContainText("within 25 moves");
    expect(fetched).toEqual(["freestyle15"]);
    await site.expectStored("promises");

    await context.setOffline(true);
    const tab = await site.newTab();
    await expect(tab.status).toContainText("within 25 moves");
    await tab.press("Undo");
    await expect(tab.status).toContainText("within 26 moves");
    await tab.play("a1");
    await expect(tab.stones).toHaveCount(3);

    await tab.newGame([], { Rule: "Exactly five" });
    await expect(tab.alert).toContainText("could not be fetched");
    await expect(tab.stones).toHaveCount(0);
    await context.setOffline(false);
    await expect(tab.status).toContainText("within 28 moves");
  });
});

test("what comes in place of a proof is not kept", async ({ site }) => {
  await site.page.route("**/*.proof", (route) => route.fulfill({ body: "<html>" }), { times: 1 });
  await site.open();
  await site.newGame(["White", "Oracle"]);
  await expect(site.alert.filter({ hasText: "it is not a proof file" })).toBeVisible();
  await site.press("Try again");
  await expect(site.status).toContainText("within 26 moves");
});

test("Prove answers any defence, and saves what the checker accepts", async ({ site }, info) => {
  await site.open(THREATS);
  await site.press("Prove");
  await expect(site.status).toContainText("Try any defence for White");
  for (const defence of ["a1", "o15"]) {
    await site.play(defence);
    await expect(site.stones).toHaveCount(11);
    await site.press("Undo");
    await expect(site.stones).toHaveCount(9);
  }
  for (let stones = 11; !(await site.status.innerText()).includes("another defence"); stones += 2) {
    await site.playAnyOf("a1 a3 a5 c1 e1 o1 o15");
    await expect(site.stones).toHaveCount(stones);
  }
  const file = info.outputPath("win.proof");
  writeFileSync(file, await site.download("Save proof"));
  const check = spawnSync(AMOBA, ["prove", "--check", file], { encoding: "utf8" });
  expect(check.stdout).toContain("The proof of h8i9g9h9i7j6g7f9 (freestyle, 15x15) holds");

  await site.press("Done");
  await site.press("To the start");
  for (let ply = 0; ply < 8; ply++) await site.press("Forward");
  await site.press("Proof");
  await expect(site.status).toContainText("Proved: Black wins");
});

test("Prove can be stopped, in the same worker", async ({ site }) => {
  await site.open("#analyse?rule=freestyle&moves=h8h9");
  await site.press("Prove");
  await expect(site.page.getByText("Replies refuted")).toBeVisible();
  const workers = site.page.workers();
  await site.press("Stop");
  await expect(site.page.getByText(/depth \d+/)).toBeVisible();
  expect(site.page.workers()).toEqual(workers);
});
