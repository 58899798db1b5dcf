// Builds each part of the binding into wasm/.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
/** conda-forge has the target's standard library for only some versions. */
const CONDA_RUST = "1.96.0";
const root = resolve(import.meta.dirname, "../..");

/** @type {(words: string[], env?: NodeJS.ProcessEnv) => Promise<void>} */
const cargo = async (words, env) => {
  const child = spawn("cargo", ["--locked", ...words], { cwd: root, env, stdio: "inherit" });
  await once(child, "exit");
  if (child.exitCode !== 0) throw new Error(`cargo ${words.join(" ")} failed`);
};

/** @type {(command: string, words: string[]) => boolean} */
const succeeds = (command, words) => spawnSync(command, words, { cwd: root, stdio: "inherit" }).status === 0;

/** @type {(sysroot: string) => boolean} */
const hasTarget = (sysroot) => existsSync(join(sysroot, "lib/rustlib", TARGET));

/**
 * An environment whose Rust has the target: from rustup, or else a private one from conda-forge.
 * @returns {NodeJS.ProcessEnv}
 */
function toolchain() {
  const own = spawnSync("rustc", ["--print", "sysroot"], { cwd: root, encoding: "utf8" });
  if (own.status !== 0) throw new Error("Rust is not installed: see https://rustup.rs");
  if (hasTarget(own.stdout.trim())) return process.env;

  const conda = join(process.env.AMOBA_CACHE ?? join(homedir(), ".cache/amoba"), `wasm-rust-${CONDA_RUST}`);
  if (!hasTarget(conda)) {
    if (succeeds("rustup", ["target", "add", TARGET])) return process.env;
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`];
    if (!succeeds("micromamba", ["create", "-q", "-y", "-p", conda, "-c", "conda-forge", ...packages])) {
      throw new Error(`neither rustup nor micromamba could install Rust's ${TARGET} target`);
    }
  }
  return { ...process.env, PATH: [join(conda, "bin"), process.env.PATH].join(delimiter) };
}

try {
  const env = toolchain();
  const built = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", TARGET, "web/amoba_web.wasm");
  const build = ["build", "--profile", "web", "--target", TARGET, "-p", "amoba-web", "--no-default-features"];
  const tool = ["-p", "amoba-bindgen", "--features", "tool"];
  for (const part of ["page", "worker", "files"]) {
    // Side by side, since the binding's build ends on one core.
    await Promise.all([cargo([...build, "--features", part], env), cargo(["build", "-q", ...tool])]);
    await cargo(["run", "-q", ...tool, "--", built, "web/wasm", part]);
  }
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
