// A board to play on: a picture, under a grid of cells for the mouse, the finger and the keyboard.

import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { type Color, FACTS, type Point } from "../rules";
import { isZoomed } from "../ui/Workspace";
import { Picture } from "./Picture";
import { type Cell, MARGIN, cellOf, pointAt, range } from "./geometry";
import type { Mark, Scene } from "./scene";

const STEPS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, -Infinity],
  PageDown: [0, Infinity],
};

interface Props {
  scene: Scene;
  /** The stone that a click would place. With none, the board can only be read. */
  next: Color | null;
  /** Any point takes a tap at once, since another undoes it. */
  isEditor?: boolean;
  onPoint: (point: Point) => void;
}

export function Board({ scene, next, isEditor = false, onPoint }: Props) {
  const { width, height } = scene;
  const isTouch = useRef(false);
  const [cursor, setCursor] = useState<Cell>({ column: width >> 1, row: height >> 1 });
  const [aimed, setAimed] = useState<Point | null>(null);
  const colors = new Map(scene.stones.map((stone) => [stone.at, stone.color]));
  const fingerprint = `${width} ${next} ${[...colors.keys()].join()}`;
  useEffect(() => setAimed(null), [fingerprint]);

  const pane = useRef<HTMLDivElement>(null);
  // On a phone, such a board can be zoomed.
  const isLarge = Math.max(width, height) > FACTS.usualSide;
  const isClose = isLarge && isZoomed.value;
  const last = scene.marks.find((mark) => mark.kind === "last")?.at;
  useEffect(() => {
    if (isClose) bringIntoSight(pane.current, last ?? pointAt(within(cursor), scene));
  }, [isClose, last]);

  const within = ({ column, row }: Cell): Cell => ({
    column: Math.max(0, Math.min(width - 1, column)),
    row: Math.max(0, Math.min(height - 1, row)),
  });

  const choose = (point: Point, mustAim: boolean) => {
    setCursor(cellOf(point, scene));
    setAimed(null);
    if (!next || (colors.has(point) && !isEditor)) return;
    if (mustAim && !isEditor && aimed !== point) setAimed(point);
    else onPoint(point);
  };

  const onKeyDown = (event: KeyboardEvent, cell: Cell) => {
    const step = STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) {
      const to = within({ column: cell.column + step[0], row: cell.row + step[1] });
      setCursor(to);
      pane.current?.querySelector<HTMLElement>(`[data-point=${pointAt(to, scene)}]`)?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      choose(pointAt(cell, scene), false);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };

  const describe = (point: Point): string => {
    const color = colors.get(point);
    const marks = scene.marks
      .filter((mark) => mark.at === point)
      .flatMap((mark) => [t.value.board.marks[mark.kind], mark.text]);
    const five = scene.five?.includes(point) && t.value.board.five;
    return [point, color && t.value.stones[color], five, ...marks].filter(Boolean).join(", ");
  };

  const aim: Mark[] = aimed && next ? [{ at: aimed, kind: "ghost", color: next }] : [];
  const aimedCell = aimed && cellOf(aimed, scene);
  const entry = pointAt(within(cursor), scene);
  const [across, down] = [width + 2 * MARGIN, height + 2 * MARGIN];
  return (
    <div class={`board wood ${isLarge ? "large" : ""} ${isClose ? "zoomed" : ""}`} style={{ "--shape": across / down }}>
      <div ref={pane} class="pane">
        <div class="sheet">
          <Picture scene={{ ...scene, marks: [...scene.marks, ...aim] }} />
          <div
            class="cells"
            role="grid"
            aria-label={t.value.board.name}
            data-next={next}
            style={{ inset: `${(100 * MARGIN) / down}% ${(100 * MARGIN) / across}%` }}
            onPointerDown={(event) => (isTouch.current = event.pointerType !== "mouse")}
            onMouseDown={leaveFocus}
          >
            {range(height).map((row) => (
              <div key={row} role="row">
                {range(width).map((column) => {
                  const point = pointAt({ column, row }, scene);
                  const isInSights = aimedCell && (aimedCell.column === column || aimedCell.row === row);
                  return (
                    <div
                      key={column}
                      role="gridcell"
                      class={isInSights ? "sights" : undefined}
                      data-point={point}
                      data-stone={colors.get(point)}
                      tabIndex={point === entry ? 0 : -1}
                      aria-label={describe(point)}
                      onClick={() => choose(point, isTouch.current)}
                      onKeyDown={(event) => onKeyDown(event, { column, row })}
                    />
                  );
                })}
              </div>
            ))}
          </div>
        </div>
      </div>
      <div class={`aim-tip ${aimedCell && aimedCell.row < height / 2 ? "low" : ""}`} aria-live="polite">
        {aimed && t.value.board.tapAgain(aimed)}
      </div>
    </div>
  );
}

/** Centres a point of a zoomed board, unless it is well in sight already. */
function bringIntoSight(pane: HTMLElement | null, point: Point): void {
  const cell = pane?.querySelector(`[data-point=${point}]`)?.getBoundingClientRect();
  if (!pane || !cell) return;
  const { x, y, width, height } = pane.getBoundingClientRect();
  const [right, down] = [cell.x + cell.width / 2 - x - width / 2, cell.y + cell.height / 2 - y - height / 2];
  if (Math.abs(right) > width / 2 - 2 * cell.width || Math.abs(down) > height / 2 - 2 * cell.height)
    pane.scrollBy(right, down);
}

/** After a click, the arrow keys step through the game. They are the board's only once Tab has led there. */
function leaveFocus(event: MouseEvent): void {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
