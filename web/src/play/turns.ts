// What happens in a game while nobody clicks: Amoba's moves, the hint and the clock.

import { computed, effect, signal } from "@preact/signals";
import { page } from "../app/route";
import { engineState, think } from "../engine/client";
import { spend } from "./clock";
import { clock, flag, hint, job, playEngine, save, view } from "./game";

/** A reply that came with the user's own stone would be easy to miss. */
const LEAST_REPLY_MILLIS = 350;
const TICK_MILLIS = 50;

effect(() => {
  if (page.value !== "play" || !view.value.isEnginesTurn) return;
  const own = clock.peek();
  const time = own ? { millis: own.left[view.value.actor], increment: own.increment } : undefined;
  // The wait must not cost Amoba the game.
  const due = performance.now() + Math.min(LEAST_REPLY_MILLIS, (time?.millis ?? Infinity) / 100);
  let timer: number | undefined;
  const stop = think(job(), "actions", {
    time,
    onFound: ({ actions }) => (timer = window.setTimeout(() => playEngine(actions), due - performance.now())),
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
});

effect(() => {
  if (page.value !== "play" || hint.value !== "wanted") return;
  return think(job(), "actions", {
    onFound: ({ actions }) => (hint.value = actions),
    onRefused: () => (hint.value = null),
  });
});

const isVisible = signal(!document.hidden);

/** Whose time runs. Nobody's does before the first stone, in an opening, or while the board is out of sight. */
export const running = computed(() => {
  const { board, opening, actor, isEnginesTurn } = view.value;
  const isUnderWay = board.ply > 0 && !opening && !board.ending;
  const canMove = page.value === "play" && isVisible.value && (!isEnginesTurn || engineState.value === "ready");
  return clock.value && isUnderWay && canMove ? actor : null;
});

effect(() => {
  const color = running.value;
  if (!color) return;
  let last = performance.now();
  const timer = setInterval(() => {
    const now = performance.now();
    clock.value &&= spend(clock.value, color, now - last);
    last = now;
    if (clock.value?.left[color] === 0) flag();
  }, TICK_MILLIS);
  return () => clearInterval(timer);
});

function saveClock(): void {
  if (running.peek()) save();
}

addEventListener("pagehide", saveClock);
document.addEventListener("visibilitychange", () => {
  saveClock();
  isVisible.value = !document.hidden;
});
