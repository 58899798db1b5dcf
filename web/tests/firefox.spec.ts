// Playwright drives only its own build of Firefox, so this test takes Puppeteer, which drives any.

import { type Browser, launch } from "puppeteer-core";
import { firefoxPath } from "../scripts/browser.js";
import { expect, test } from "./site";

let running: Browser | undefined;

test.afterEach(() => running?.close());

test("in Firefox it plays, stops a search, opens a record, and keeps both for the next visit", async () => {
  test.skip(!firefoxPath, "Firefox is not installed");
  const browser = await launch({ browser: "firefox", executablePath: firefoxPath, timeout: 90_000 });
  running = browser;
  const faults: unknown[] = [];
  const visit = async (hash: string) => {
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (fault) => faults.push(fault));
    await page.goto(`${process.env.AMOBA_SITE ?? ""}${hash}`);
    return {
      page,
      press: (name: string) => page.locator(`button::-p-text(${name})`).click(),
      sees: (text: string) => expect.poll(() => page.evaluate(() => document.body.innerText)).toContain(text),
    };
  };

  const { page, press, sees } = await visit("");
  await page.locator("[data-point=h8]").click();
  await sees("White played");
  await press("Analyse");
  await sees("depth");
  await press("Open");
  await page.locator("dialog textarea").fill("h8 a1 i8 a3 j8 a5");
  await page.locator("dialog .as-primary[aria-disabled=false]").click();
  await sees("Show the forced win");

  const next = await visit("#analyse");
  await next.sees("Show the forced win");
  await next.page.locator("a[href='#play']").click();
  await next.sees("White played");
  expect([...faults, ...(await next.page.$$("[role=alert]"))]).toEqual([]);
});
