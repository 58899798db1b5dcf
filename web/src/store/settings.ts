// What the user prefers. Each setting has its own key, so that two tabs cannot undo each other's.

import { type ReadonlySignal, signal } from "@preact/signals";
import { FACTS, type Rule } from "../rules";
import { guard } from "../ui/notices";
import { complainOfStorage, put, transact, under } from "./database";
import { SETTINGS_PREFIX, migrate } from "./intake";
import { unwrap } from "./json";

const VERSION = 1;

// All else that reads the database has settings, and so waits for this.
await migrate().catch(complainOfStorage);
const stored = await transact("readonly", (store) => under(store, SETTINGS_PREFIX)).catch(complainOfStorage);

export interface Setting<T> {
  current: ReadonlySignal<T>;
  set: (value: T) => void;
}

/** With no `options`, it may be any value of the usual one's type. */
export function setting<T>(name: string, usual: T, options?: readonly T[]): Setting<T> {
  const key = SETTINGS_PREFIX + name;
  const parse = (text: string): T => {
    const { value } = unwrap(text, VERSION);
    const isValid = options?.includes(value as T) ?? typeof value === typeof usual;
    if (!isValid) throw new Error(`${name} cannot be ${JSON.stringify(value)}`);
    return value as T;
  };
  const current = signal(usual);
  const text = stored?.get(key);
  if (text !== undefined) guard("setting", () => (current.value = parse(text)), "setting");
  const set = (value: T) => {
    if (value !== current.peek()) put(key, JSON.stringify({ version: VERSION, value }));
    current.value = value;
  };
  return { current, set };
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;

export const theme = setting<"light" | "dark">("theme", prefersDark ? "dark" : "light", ["light", "dark"]);
export const showsNumbers = setting("numbers", false);
export const showsThreats = setting("threats", false);
/** That of the last game or analysis worked on. A record that states no rule is read under it. */
export const ruleInHand = setting<Rule>("rule", FACTS.emptyBoard.rule, [...new Map(FACTS.rules).keys()]);
