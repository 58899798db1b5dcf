// The page's part of the binding, loaded. Every rule and puzzle comes from here.

import load, { facts } from "../wasm/page";
import url from "../wasm/page_bg.wasm?url";

try {
  await load({ module_or_path: url });
} catch (error) {
  const text = navigator.language.startsWith("hu")
    ? "Az Amőba nem indult el. Ellenőrizd a hálózatot, és töltsd újra az oldalt, vagy frissítsd a böngészőt."
    : `Amoba could not start. Check the network and reload the page, or update the browser. (${String(error)})`;
  document.querySelector("#splash")?.replaceChildren(text);
  addEventListener("online", () => location.reload());
  throw error;
}

export * from "../wasm/page";
export const FACTS = facts();

/** For what is made only to be looked at. */
export function glanceAt<View>(made: { view: () => View; free: () => void }): View {
  const view = made.view();
  made.free();
  return view;
}
