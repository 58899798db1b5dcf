import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browser.js";

// No test is timed, so the limits only end one that hangs.
export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/serve.ts",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 240_000,
  expect: { timeout: 90_000 },
  reporter: "list",
  use: { launchOptions, locale: "en-GB", serviceWorkers: "block", reducedMotion: "reduce", actionTimeout: 90_000 },
});
