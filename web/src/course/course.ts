// The exercise in hand, and which lessons are finished.

import { batch, signal } from "@preact/signals";
import lessons from "../../../study/course.json?raw";
import { Course, type Point } from "../rules";
import { askToPersist, complainOfStorage, put, transact, under } from "../store/database";
import { recall, remember } from "../store/tab";
import { attempt } from "../ui/notices";
import type { en } from "./en";

export type LessonName = keyof typeof en.lessons;
export const LESSONS = (JSON.parse(lessons) as { name: LessonName }[]).map(({ name }) => name);

/** A finished lesson has a key of its own, so that tabs and backups add up. */
const PREFIX = "course/";
const VERSION = 1;

const stored = await transact("readonly", (store) => under(store, PREFIX)).catch(complainOfStorage);
const finished = [...(stored?.keys() ?? [])].map((key) => key.slice(PREFIX.length));
const course = Course.start(lessons, finished, recall("exercise") as string | undefined);

export const view = signal(course.view());
export const wrong = signal<Point | null>(null);

function show(wrongMove: Point | null = null): void {
  batch(() => ([view.value, wrong.value] = [course.view(), wrongMove]));
}

function open(work: () => void): void {
  work();
  show();
  remember("exercise", view.value.name);
}

export const goOn = (): void => open(() => course.goOn());
export const restart = (): void => open(() => course.restart());
export const openLesson = (name: LessonName): void => open(() => course.openLesson(name));

export function play(point: Point): void {
  attempt("move", () => {
    const before = view.value.finished;
    show(course.play(point) ? null : point);
    for (const lesson of view.value.finished.filter((name) => !before.includes(name))) {
      put(PREFIX + lesson, JSON.stringify({ version: VERSION }));
      askToPersist();
    }
  });
}

export function showHint(): void {
  course.hint();
  show();
}
