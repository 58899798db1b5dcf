// What happens in a game while nobody clicks: Amoba's moves, the hint and the clock.

import { computed, effect, signal } from "@preact/signals";
import { page } from "../app/route";
import { engineState, think } from "../engine/client";
import { dialogs } from "../ui/dialogs";
import { spend } from "./clock";
import { clock, flag, hint, isOnlyOpened, job, playEngine, saveClock, setClock, view } from "./game";

/** A reply that came with the user's own stone would be easy to miss. */
const LEAST_REPLY_MILLIS = 350;
const TICK_MILLIS = 50;
/** A tab that is closed may get no time to save. */
const SAVING_MILLIS = 2000;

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

/**
 * Whose time runs. Nobody's does before the first stone, in an opening, while the board is out of sight,
 * or in a stored game that is only looked at.
 */
export const running = computed(() => {
  const { board, opening, actor, isEnginesTurn } = view.value;
  const isUnderWay = board.ply > 0 && !opening && !board.ending && !isOnlyOpened.value;
  const isInSight = page.value === "play" && isVisible.value && dialogs.value.length === 0;
  return clock.value && isUnderWay && isInSight && (!isEnginesTurn || engineState.value === "ready") ? actor : null;
});

effect(() => {
  const color = running.value;
  if (!color) return;
  let last = performance.now();
  const ticking = setInterval(() => {
    const now = performance.now();
    setClock(clock.value && spend(clock.value, color, now - last));
    last = now;
    if (clock.value?.left[color] === 0) flag();
  }, TICK_MILLIS);
  const saving = setInterval(saveClock, SAVING_MILLIS);
  return () => {
    [ticking, saving].forEach(clearInterval);
    saveClock();
  };
});

addEventListener("pagehide", () => (isVisible.value = false));
addEventListener("pageshow", () => (isVisible.value = !document.hidden));
document.addEventListener("visibilitychange", () => (isVisible.value = !document.hidden));
