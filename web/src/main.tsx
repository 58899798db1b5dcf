import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/App";
import { engineState } from "./engine/client";

document.querySelector("#splash")?.remove();
render(<App />, document.querySelector("#app") ?? document.body);

// Only then is the engine in the browser's cache, so that it is not fetched twice.
effect(() => {
  if (engineState.value === "ready" && import.meta.env.PROD && "serviceWorker" in navigator) {
    navigator.serviceWorker.register("service-worker.js").catch(console.warn);
  }
});
