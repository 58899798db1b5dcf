// What happens in a game while nobody clicks: Amoba's moves, the hint and the clock.

import { computed, effect, signal } from "@preact/signals";
import { page } from "../app/route";
import { LEAST_REPLY_MILLIS, engineState, think, thinkAtLeast } from "../engine/client";
import { dialogs } from "../ui/dialogs";
import { clock, isOnlyOpened, job, playEngine, saveClock, spend, takeHint, ticking, view, wantsHint } from "./game";
import { discardFile, file } from "./shipped";

const TICK_MILLIS = 50;
/** A tab that is closed may get no time to save. */
const SAVING_MILLIS = 2000;

effect(() => {
  if (page.value !== "play" || !view.value.isEnginesTurn || file.value === null) return;
  // The wait must not cost Amoba the game.
  const least = Math.min(LEAST_REPLY_MILLIS, (clock.peek()?.left[view.value.actor] ?? Infinity) / 100);
  return thinkAtLeast(least, job(), "actions", {
    file: file.value,
    onFound: ({ actions, plies }) => playEngine(actions, plies),
    onRefused: discardFile,
  });
});

effect(() => {
  if (page.value !== "play" || !wantsHint.value || file.value === null) return;
  return think(job(), "actions", {
    file: file.value,
    onFound: ({ actions }) => takeHint(actions[0]),
    onRefused: () => (file.peek() ? discardFile() : takeHint()),
  });
});

const isVisible = signal(!document.hidden);

/** Whose time passes. */
export const running = computed(() => {
  const isInSight = page.value === "play" && isVisible.value && dialogs.value.length === 0;
  const hasEngine = engineState.value === "ready" && file.value !== null;
  return view.value.options.clock && ticking(isInSight, hasEngine, isOnlyOpened.value);
});

effect(() => {
  if (!running.value) return;
  let last = performance.now();
  const spending = setInterval(() => {
    const now = performance.now();
    spend(now - last);
    last = now;
  }, TICK_MILLIS);
  const saving = setInterval(saveClock, SAVING_MILLIS);
  return () => {
    [spending, saving].forEach(clearInterval);
    saveClock();
  };
});

addEventListener("pagehide", () => (isVisible.value = false));
addEventListener("pageshow", () => (isVisible.value = !document.hidden));
document.addEventListener("visibilitychange", () => (isVisible.value = !document.hidden));
