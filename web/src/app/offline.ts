// Has the browser keep the site for use offline, and tries again until it has.

import { effect, signal } from "@preact/signals";
import { engineState } from "../engine/client";
import { tell } from "../ui/notices";

const RETRY_MILLIS = 15_000;

const workers = import.meta.env.PROD ? (navigator as Partial<Navigator>).serviceWorker : undefined;

export const offlineState = signal<"impossible" | "coming" | "ready">(workers ? "coming" : "impossible");

async function keep(workers: ServiceWorkerContainer): Promise<void> {
  const isKept = Boolean((await workers.getRegistration())?.active);
  // An installation that fails says nothing, and registering again starts another.
  const register = () => void workers.register("service-worker.js").catch(() => undefined);
  const timer = setInterval(register, RETRY_MILLIS);
  addEventListener("online", register);
  register();
  await workers.ready;
  clearInterval(timer);
  removeEventListener("online", register);
  offlineState.value = "ready";
  if (!isKept) tell((t) => t.library.offline.ready, "news");
}

// Only then is the engine in the browser's cache, so that it is not fetched twice.
effect(() => {
  if (workers && engineState.value === "ready") keep(workers).catch(() => (offlineState.value = "impossible"));
});
