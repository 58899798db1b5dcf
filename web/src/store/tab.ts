// What one tab has in hand. It outlasts a reload, but not the tab, and unlike the database it is written at once.

import { orNothing, unwrap } from "./json";

const VERSION = 1;

const keyOf = (name: string): string => `amoba/hand/${name}`;

export function recall(name: string): unknown {
  return orNothing(() => unwrap(sessionStorage.getItem(keyOf(name)) ?? "", VERSION).value);
}

/** If it cannot be kept, the old value goes all the same. */
export function remember(name: string, value: unknown): void {
  orNothing(() => {
    sessionStorage.removeItem(keyOf(name));
    if (value !== undefined) sessionStorage.setItem(keyOf(name), JSON.stringify({ version: VERSION, value }));
  });
}
