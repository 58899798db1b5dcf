// What the user prefers. Each setting has its own key, so that two tabs cannot undo each other's.

import { type ReadonlySignal, signal } from "@preact/signals";
import { attempt } from "../ui/notices";
import { read, unwrap, write } from "./storage";

const VERSION = 1;

export interface Setting<T> {
  current: ReadonlySignal<T>;
  set: (value: T) => void;
}

/** With no `options`, it may be any value of the usual one's type. */
export function setting<T>(name: string, usual: T, options?: readonly T[]): Setting<T> {
  const key = `settings/${name}`;
  const parse = (text: string): T => {
    const { value } = unwrap(text, VERSION);
    const isValid = options?.includes(value as T) ?? typeof value === typeof usual;
    if (!isValid) throw new Error(`${name} cannot be ${JSON.stringify(value)}`);
    return value as T;
  };
  const stored = read(key);
  const current = signal(
    stored === null
      ? usual
      : (attempt(
          (t) => t.errors.setting,
          () => parse(stored),
        ) ?? usual),
  );
  const set = (value: T) => {
    current.value = value;
    write(key, JSON.stringify({ version: VERSION, value }));
  };
  return { current, set };
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;

export const theme = setting<"light" | "dark">("theme", prefersDark ? "dark" : "light", ["light", "dark"]);
export const showsNumbers = setting("numbers", false);
