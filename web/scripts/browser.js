// The Chromium that the tests and the benchmark drive.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The shell has no windows to draw, and takes half the time. */
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));

/** `AMOBA_CHROMIUM`, or one on the path, or else the one from `npx playwright install chromium`. */
export const launchOptions = { executablePath: process.env.AMOBA_CHROMIUM ?? onPath.find((file) => existsSync(file)) };
