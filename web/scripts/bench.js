// Measures the built site in Chromium: loading on a slow line, stopping a search, the explorer, and speed beside the native engine.
// `load`, `stop`, `explorer` or `speed` as an argument runs only that part.

import { chromium } from "@playwright/test";
import { execFile, execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, resolve } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { explore } from "./bench-explorer.js";
import { launchOptions } from "./browser.js";

const LINE = { offline: false, latency: 40, downloadThroughput: 10e6 / 8, uploadThroughput: 10e6 / 8 };
const [LOADS, STOPS, ROUNDS] = [5, 20, 3];
/** @type {Partial<Record<string, string>>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

/** Serves dist/ with gzip, as a static host does. */
async function serve() {
  const names = readdirSync("dist", { recursive: true, encoding: "utf8" }).filter((name) => extname(name));
  const files = new Map(names.map((name) => [`/${name}`, gzipSync(readFileSync(`dist/${name}`))]));
  for (const [name, bytes] of files)
    if (name.endsWith(".wasm")) console.log(`${name}: ${Math.round(bytes.length / 1000)} kB`);
  const server = createServer(({ url = "" }, response) => {
    const body = files.get(url);
    const headers = { "content-type": TYPES[extname(url)] ?? "text/plain", "content-encoding": "gzip" };
    (body ? response.writeHead(200, headers) : response.writeHead(404)).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, site: `http://127.0.0.1:${port}/index.html` };
}

/** @type {(name: string, values: number[], digits?: number) => void} */
function print(name, values, digits = 0) {
  const sorted = values.toSorted((a, b) => a - b).map((value) => value.toFixed(digits));
  console.log(`${name}: median ${sorted[sorted.length >> 1]}, from ${sorted[0]} to ${sorted.at(-1)}`);
}

/** @type {<Key extends string>(rows: Record<Key, number>[], key: Key) => number[]} */
const column = (rows, key) => rows.map((row) => row[key]);

const { server, site } = await serve();
const browser = await chromium.launch(launchOptions);
const newPage = () => browser.newPage({ locale: "en", serviceWorkers: "block" });

/** Plays h8 as soon as there is a board, with nothing in the cache. */
async function load() {
  const page = await newPage();
  await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", LINE);
  await page.addInitScript(() => {
    new MutationObserver(() => {
      const stones = document.querySelectorAll("[data-stone]").length;
      if (stones === 0) document.querySelector("[data-point=h8]")?.dispatchEvent(new Event("click"));
      else if (performance.getEntriesByType("mark").length < stones) performance.mark("stone");
    }).observe(document, { subtree: true, childList: true, attributes: true });
  });
  await page.goto(site);
  await page.getByText("White played").waitFor();
  const [move = NaN, reply = NaN] = await page.evaluate(() =>
    performance.getEntriesByType("mark").map((mark) => mark.startTime),
  );
  await page.close();
  return { move, reply };
}

/** Plays against Master and undoes, at some moment of its search. */
async function stops() {
  const page = await newPage();
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(/** @type {ConstructorParameters<typeof Worker>} */ ...given) {
        super(...given);
        this.addEventListener("message", (/** @type {MessageEvent<{ kind: string }>} */ { data }) =>
          dispatchEvent(new Event(data.kind)),
        );
      }
    };
  });
  await page.goto(site);
  await page.getByRole("button", { name: "New game" }).click();
  await page.getByLabel("Master").check();
  await page.getByRole("button", { name: "Start" }).click();
  const results = await page.evaluate(async (count) => {
    const next = (/** @type {string} */ kind) => new Promise((heard) => addEventListener(kind, heard, { once: true }));
    const undo = Array.from(document.querySelectorAll("button")).find((button) => button.textContent === "Undo");
    const [waits, gaps] = /** @type {[number[], number[]]} */ ([[], []]);
    while (waits.length < count) {
      document.querySelector("[data-point=h8]")?.dispatchEvent(new Event("click"));
      await next("alive");
      const end = performance.now() + 100 + Math.random() * 500;
      for (let last = performance.now(); last < end; last = performance.now()) {
        await new Promise(requestAnimationFrame);
        gaps.push(performance.now() - last);
      }
      const start = performance.now();
      undo?.click();
      await Promise.race([next("stopped"), next("done")]);
      waits.push(performance.now() - start);
    }
    return { waits, gaps };
  }, STOPS);
  await page.close();
  return results;
}

/** @type {(text: string) => { nodes: number, speed: number }} */
const readBench = (text) => ({
  nodes: Number(/signature (\d+)/.exec(text)?.[1]),
  speed: Number(/per second (\d+)/.exec(text)?.[1]),
});

/** The processor time counts all of Chromium's processes, and holds on a busy machine too. */
async function browserBench() {
  const session = await browser.newBrowserCDPSession();
  const used = async () =>
    (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const page = await newPage();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await Promise.all([page.waitForEvent("worker"), page.goto(site)]);
  const before = await used();
  await page.goto(`${site}#bench`);
  const text = await page.getByText("signature").innerText({ timeout: 0 });
  const seconds = (await used()) - before;
  await page.close();
  return { ...readBench(text), seconds };
}

async function nativeBench() {
  const engine = resolve("..", process.env.CARGO_TARGET_DIR ?? "target", "release/pbrain-amoba");
  const { stdout: text } = await promisify(execFile)("sh", ["-c", '"$0" bench --simd avx2 && times', engine]);
  const times = Array.from(
    text.matchAll(/(\d+)m([\d.]+)s/g),
    ([, minutes, seconds]) => 60 * Number(minutes) + Number(seconds),
  );
  return { ...readBench(text), seconds: times.reduce((sum, time) => sum + time) };
}

/** @type {<T>(count: number, work: () => Promise<T>) => Promise<T[]>} */
const repeat = async (count, work) => {
  const results = [];
  while (results.length < count) results.push(await work());
  return results;
};

/** The two run side by side, since a shared machine's speed changes from one minute to the next. */
async function round() {
  const web = browserBench();
  const natives = await repeat(2, nativeBench);
  const { nodes, speed, seconds } = await web;
  if (natives.some((native) => native.nodes !== nodes)) throw new Error("the signatures differ");
  const mean = (/** @type {"speed" | "seconds"} */ key) =>
    natives.reduce((sum, native) => sum + native[key], 0) / natives.length;
  return { speed, byClock: speed / mean("speed"), byProcessor: mean("seconds") / seconds };
}

const wants = (/** @type {string} */ part) => process.argv.length === 2 || process.argv.includes(part);

if (wants("load")) {
  const loads = await repeat(LOADS, load);
  print("first move taken, ms", column(loads, "move"));
  print("first reply, ms", column(loads, "reply"));
}
if (wants("stop")) {
  const { waits, gaps } = await stops();
  print("undo to the search's end, ms", waits);
  print("between frames while it thinks, ms", gaps);
}
for (const count of wants("explorer") ? [15_000, 150_000] : []) {
  const { seconds, held, bytes, times } = await explore(await newPage(), site, count);
  const memory = `${Math.round(bytes / 1e6)} MB, ${Math.round(bytes / count)} bytes a game`;
  console.log(
    `${count} games: read in ${seconds.toFixed(1)} s, the page held for ${held.toFixed(0)} ms at most, ${memory}`,
  );
  print("the explorer's answer, ms", times);
}
if (wants("speed")) {
  execFileSync("cargo", ["build", "--release", "--locked", "--bin", "pbrain-amoba"], { cwd: "..", stdio: "inherit" });
  const rounds = await repeat(ROUNDS, round);
  print("nodes a second", column(rounds, "speed"));
  print("share of native AVX2, by the clock", column(rounds, "byClock"), 2);
  print("share of native AVX2, by processor time", column(rounds, "byProcessor"), 2);
}

await browser.close();
server.close();
