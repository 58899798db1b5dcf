import { readFileSync } from "node:fs";
import { expect, test } from "./site";

test("bench gives the native signature", async ({ site }) => {
  await site.open("#bench");
  await expect(site.status).toContainText("signature", { timeout: 220_000 });
  await expect(site.status).toContainText(`signature ${readFileSync("../.ci/signature", "utf8").trim()},`);
});

test("the board takes moves before the engine has come, and an undone one gets no reply", async ({ site }) => {
  let release = (): void => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  await site.page.route("**/worker_bg*", (route) => released.then(() => route.continue()));
  await site.open();
  await site.play("a1");
  await expect(site.page.getByText("The engine is still loading")).toBeVisible();
  await site.press("Undo");
  await site.play("h8");
  release();
  await expect(site.status).toContainText("White played");
  await expect(site.stones).toHaveCount(2);
});

test("a search that is no longer wanted stops, in the same worker", async ({ site }) => {
  await site.page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(url: string | URL, options?: WorkerOptions) {
        super(url, options);
        this.addEventListener("message", ({ data }: MessageEvent<{ kind: string }>) => {
          document.documentElement.toggleAttribute(`data-${data.kind}`, true);
        });
      }
    };
  });
  await site.open("#analyse?rule=standard&moves=c3d5e4f3");
  await expect(site.page.getByText(/depth \d+…/)).toBeVisible();
  const workers = site.page.workers();
  await site.play("h8");
  await expect(site.page.locator("html")).toHaveAttribute("data-stopped");
  expect(site.page.workers()).toEqual(workers);
});

const DEATHS = {
  "with an error": () => {
    addEventListener("message", () => {
      throw new Error("staged");
    });
    self.postMessage = () => undefined;
  },
  silently: () => self.close(),
};

for (const [how, die] of Object.entries(DEATHS)) {
  test(`the game goes on when the worker dies ${how}`, async ({ site }) => {
    await site.open();
    await site.play("h8");
    await expect(site.stones).toHaveCount(2);
    const [first] = site.page.workers();
    // It may be gone before it can say that it has obeyed.
    await first?.evaluate(die).catch(() => undefined);
    await site.playAnyOf("a1 o1");
    await expect(site.stones).toHaveCount(4);
    expect(site.page.workers().at(-1)).not.toBe(first);
    await expect(site.alert).toHaveCount(0);
  });
}

test("an engine that fails to load says why, and can be tried again", async ({ site }) => {
  await site.page.route("**/worker_bg*", (route) => route.abort(), { times: 1 });
  await site.open();
  await expect(site.alert).toHaveText(/The engine could not run.*fetch/);
  await site.play("h8");
  await site.press("Try again");
  await expect(site.stones).toHaveCount(2);
  await expect(site.alert).toHaveCount(0);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("a first visit that loses the network tries again, and says when it is ready", async ({ site, context }) => {
    await context.route("**/worker_bg*", (route) => context.setOffline(true).then(() => route.abort()), { times: 1 });
    await site.open();
    await expect(site.alert).toContainText("The engine could not run");
    await site.press("My games");
    await expect(site.page.getByRole("dialog")).toContainText("not yet ready for use offline");
    // The second time, it is the service worker's own download that fails.
    let drop = (): void => undefined;
    const dropped = new Promise<void>((resolve) => (drop = resolve));
    await context.route("**/files_bg*", (route) => route.abort().then(drop), { times: 1 });
    await context.setOffline(false);
    await dropped;
    await expect(async () => {
      await site.page.evaluate(() => dispatchEvent(new Event("online")));
      await expect(site.page.getByRole("dialog")).toContainText("Amoba is ready for use offline", { timeout: 1000 });
    }).toPass();
    await expect(site.alert).toHaveCount(0);
  });

  test("once loaded, it plays and opens games offline", async ({ site, context }) => {
    await site.open();
    await site.page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
    await context.setOffline(true);
    const tab = await site.newTab();
    await tab.play("h8");
    await expect(tab.status).toContainText("White played");
    await tab.paste("a1 b2 c3");
    await tab.expectStones("a1 b2 c3");
  });
});

for (const [locale, words] of [
  ["en-GB", "An internal error cut Amoba's search short"],
  ["hu-HU", "A gép keresését belső hiba szakította félbe"],
] as const) {
  test.describe(() => {
    test.use({ locale });

    test(`a panic is told in ${locale}, and the game goes on`, async ({ site }) => {
      await site.open();
      await site.play("h8");
      await expect(site.stones).toHaveCount(2);
      // As the engine does when it panics in the middle of a search.
      await site.page.workers()[0]?.evaluate(() => {
        const { host } = globalThis as unknown as { host: { saysStop: unknown; panicked: (cause: string) => void } };
        host.saysStop = () => {
          host.panicked("out of bounds");
          throw new WebAssembly.RuntimeError("staged");
        };
      });
      await site.playAnyOf("a1 o1");
      await expect(site.stones).toHaveCount(4);
      await expect(site.alert).toContainText(new RegExp(`${words}.*out of bounds`));
    });
  });
}
