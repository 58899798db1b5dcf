// The site as a user handles it.

import { readFileSync } from "node:fs";
import { type Locator, type Page, test as base, expect } from "@playwright/test";

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

export class Site {
  constructor(readonly page: Page) {}

  async open(hash = ""): Promise<this> {
    await this.page.goto(`${process.env.AMOBA_SITE ?? ""}${hash}`);
    await expect(this.page.getByRole("navigation")).toBeVisible();
    await expect(this.page.locator("main > .muted")).toHaveCount(0);
    return this;
  }

  async newTab(hash = ""): Promise<Site> {
    return new Site(await this.page.context().newPage()).open(hash);
  }

  cell = (point: string): Locator => this.page.locator(`[data-point=${point}]`);
  button = (name: string): Locator => this.page.getByRole("button", { name, exact: true });
  field = (name: string): Locator => this.page.getByLabel(name, { exact: true });
  press = (name: string): Promise<void> => this.button(name).click();
  pick = (name: string): Promise<void> => this.page.getByRole("radio", { name, exact: true }).check();

  get status(): Locator {
    return this.page.getByRole("status").first();
  }

  get alert(): Locator {
    return this.page.getByRole("alert");
  }

  get stones(): Locator {
    return this.page.locator("[data-stone]");
  }

  async play(points: string): Promise<void> {
    for (const point of points.split(" ")) await this.cell(point).click();
  }

  /** Plays the first of these that Amoba has left free. */
  async playAnyOf(points: string): Promise<void> {
    const free = points.split(" ").map((point) => `[data-point=${point}]:not([data-stone])`);
    await this.page.locator(free.join()).first().click();
  }

  async expectStones(points: string): Promise<void> {
    const read = () => this.stones.evaluateAll((cells) => cells.map((cell) => cell.dataset.point).sort());
    await expect.poll(read).toEqual(points.split(" ").filter(Boolean).sort());
  }

  /** The point that the hint names. */
  async hint(): Promise<string> {
    for (const step of [/Ask again|Look at|Hint:/, /Look at|Hint:/, /Hint:/]) {
      await this.press("Hint");
      await expect(this.status).toContainText(step);
      if ((await this.status.innerText()).includes("Hint:")) break;
    }
    return /Hint: (\w+)/.exec(await this.status.innerText())?.[1] ?? "";
  }

  async newGame(picks: string[], selects: Record<string, string> = {}): Promise<void> {
    await this.press("New game");
    for (const name of picks) await this.pick(name);
    for (const [name, label] of Object.entries(selects)) await this.field(name).selectOption({ label });
    await this.press("Start");
    await expect(this.page.getByRole("dialog")).toHaveCount(0);
  }

  async paste(text: string, into = this.page.locator("body")): Promise<void> {
    await into.evaluate((element, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  async openFile(name: string, buffer: Buffer): Promise<void> {
    await this.press("Open");
    await this.page
      .locator("dialog input[type=file]")
      .setInputFiles({ name, mimeType: "application/octet-stream", buffer });
  }

  async restore(buffer: Buffer): Promise<void> {
    const reloaded = this.page.waitForEvent("load");
    await this.press("My games");
    await this.field("Restore").setInputFiles({ name: "backup.json", mimeType: "application/json", buffer });
    await reloaded;
  }

  async resign(): Promise<void> {
    await this.press("Resign");
    await this.press("Yes, resign");
  }

  async confirm(name: string): Promise<void> {
    await this.page.getByRole("dialog").last().getByRole("button", { name, exact: true }).click();
  }

  /** Expects My games to list these, the newest first. */
  async expectShelf(shelf: "Games" | "Analyses", entries: RegExp[]): Promise<void> {
    await this.press("My games");
    await this.pick(shelf);
    const dialog = this.page.getByRole("dialog");
    if (entries.length === 0) await expect(dialog).toContainText("Nothing here yet");
    await expect(dialog.getByRole("listitem")).toHaveText(entries);
    await this.confirm("Close");
  }

  async reopen(shelf: "Games" | "Analyses", name: string): Promise<void> {
    await this.press("My games");
    await this.pick(shelf);
    await this.page.getByRole("button", { name }).click();
    await expect(this.page.getByRole("dialog")).toHaveCount(0);
  }

  /** The contents of the file that a button saves. */
  async download(button: string): Promise<Buffer> {
    const downloading = this.page.waitForEvent("download");
    await this.press(button);
    return readFileSync(await (await downloading).path());
  }

  async sgf(): Promise<string> {
    await this.press("Save, share");
    const contents = await this.download("Save SGF");
    await this.confirm("Close");
    return contents.toString().replaceAll("\n", "");
  }

  /** Every text in the database. */
  stored(): Promise<string[]> {
    return this.page.evaluate(
      () =>
        new Promise<string[]>((resolve) => {
          const opening = indexedDB.open("amoba");
          opening.onsuccess = () => {
            const reading = opening.result.transaction("values").objectStore("values").getAll();
            reading.onsuccess = () => resolve(reading.result as string[]);
            opening.result.close();
          };
        }),
    );
  }

  async expectStored(part: string): Promise<void> {
    await expect.poll(async () => (await this.stored()).some((text) => text.includes(part))).toBe(true);
  }

  /** Fills `localStorage`, as a visit to version 1 would have. */
  async store(values: Record<string, string>): Promise<void> {
    await this.page.goto(`${process.env.AMOBA_SITE ?? ""}icon.svg`);
    await this.page.evaluate((values) => Object.assign(localStorage, values), values);
  }
}

/** Every test also fails on an uncaught error, or on a request to another site. */
export const test = base.extend<{ site: Site }>({
  site: async ({ page, context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (fault) => fault.error().message !== "staged" && faults.push(fault.error().message));
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(process.env.AMOBA_SITE ?? "").origin) faults.push(request.url());
    });
    await use(new Site(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
