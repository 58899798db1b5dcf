// The browser's storage, which may be full, switched off or hold anything.

import { attempt } from "../ui/notices";

const PREFIX = "amoba/";

/** A tab's own area outlasts a reload, but not the tab. */
type Area = "localStorage" | "sessionStorage";

export function read(key: string, area: Area = "localStorage"): string | null {
  return (
    attempt(
      (t) => t.errors.storage,
      () => window[area].getItem(PREFIX + key),
    ) ?? null
  );
}

/** Whether it was stored. `null` removes the key. */
export function write(key: string, text: string | null, area: Area = "localStorage"): boolean {
  const store = () => {
    if (text === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, text);
    return true;
  };
  return attempt((t) => t.errors.storage, store) ?? false;
}

export function keysUnder(folder: string): string[] {
  const keys =
    attempt(
      (t) => t.errors.storage,
      () => Object.keys(localStorage),
    ) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX + folder)).map((key) => key.slice(PREFIX.length));
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** The fields of a JSON object of this version. */
export function unwrap(text: string, version: number): Record<string, unknown> {
  const value: unknown = JSON.parse(text);
  if (!isRecord(value) || typeof value.version !== "number") throw new Error("it has no version");
  if (value.version !== version) {
    throw new Error(`it has format version ${value.version}, and this page reads version ${version}`);
  }
  return value;
}
