// A game's clock, as plain values.

import type { Color } from "../rules";
import { isRecord } from "../store/json";

type Times = Record<Color, number>;

/** In milliseconds. */
export interface Clock {
  base: number;
  increment: number;
  left: Times;
  /** What was left after each move, by ply, for undo to go back to. */
  history: Partial<Record<number, Times>>;
}

export type TimeControl = Pick<Clock, "base" | "increment">;

const control = (minutes: number, seconds: number): TimeControl => ({
  base: minutes * 60_000,
  increment: seconds * 1000,
});

export const TIME_CONTROLS = [control(1, 0), control(3, 2), control(5, 3), control(10, 5), control(30, 10)];

export function startClock({ base, increment }: TimeControl): Clock {
  return { base, increment, left: { black: base, white: base }, history: {} };
}

export function spend(clock: Clock, color: Color, millis: number): Clock {
  return { ...clock, left: { ...clock.left, [color]: Math.max(0, clock.left[color] - millis) } };
}

export function press(clock: Clock, color: Color, ply: number): Clock {
  const { left } = spend(clock, color, -clock.increment);
  return { ...clock, left, history: { ...clock.history, [ply]: left } };
}

export function rewind(clock: Clock, ply: number): Clock {
  return { ...clock, left: clock.history[ply] ?? startClock(clock).left };
}

export function formatTime(millis: number): string {
  const seconds = Math.ceil(millis / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function parseClock(value: unknown): Clock | null {
  if (value === null || value === undefined) return null;
  const isTime = (time: unknown) => typeof time === "number" && time >= 0 && time < 2 ** 31;
  const isTimes = (times: unknown) => isRecord(times) && isTime(times.black) && isTime(times.white);
  const { base, increment, left, history } = isRecord(value) ? value : {};
  if (
    isTime(base) &&
    isTime(increment) &&
    isTimes(left) &&
    isRecord(history) &&
    Object.values(history).every(isTimes)
  ) {
    return value as Clock;
  }
  throw new Error("its clock is damaged");
}
