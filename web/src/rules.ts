// The page's part of the binding, loaded. Every rule and puzzle comes from here.

import load from "../wasm/page";
import url from "../wasm/page_bg.wasm?url";

try {
  await load({ module_or_path: url });
} catch (error) {
  const text = navigator.language.startsWith("hu")
    ? "Az Amőba nem indult el. Töltsd újra az oldalt, vagy frissítsd a böngészőt."
    : "Amoba could not start. Reload the page, or update the browser.";
  document.querySelector("#splash")?.replaceChildren(`${text} (${String(error)})`);
  throw error;
}

export * from "../wasm/page";
