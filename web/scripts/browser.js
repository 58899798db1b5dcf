// The browsers that the tests and the benchmark drive.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const FOLDERS = (process.env.PATH ?? "").split(delimiter);

/** @type {(names: string[]) => string | undefined} */
const onPath = (names) =>
  FOLDERS.flatMap((folder) => names.map((name) => join(folder, name))).find((file) => existsSync(file));

/** The shell has no windows to draw, and takes half the time. */
const CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** `AMOBA_CHROMIUM`, or one on the path, or else the one from `npx playwright install chromium`. */
export const launchOptions = { executablePath: process.env.AMOBA_CHROMIUM ?? onPath(CHROMIUMS) };

export const firefoxPath = process.env.AMOBA_FIREFOX ?? onPath(["firefox-esr", "firefox"]);
