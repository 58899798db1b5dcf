// Draws a scene. It takes no input, and a screen reader passes over it.

import type { Color, Point } from "../rules";
import { MarkShape } from "./MarkShape";
import { type Cell, MARGIN, type Size, cellOf, pointAt, range } from "./geometry";
import { look } from "./look";
import type { Mark, Scene } from "./scene";

/** The stones' shading, once for all pictures. */
export function Paints() {
  return (
    <svg class="paints" aria-hidden="true">
      <radialGradient id="black-stone" cx="36%" cy="30%" r="70%">
        <stop offset="0" stop-color="#686b72" />
        <stop offset="0.4" stop-color="#26272c" />
        <stop offset="1" stop-color="#0a0a0c" />
      </radialGradient>
      <radialGradient id="white-stone" cx="38%" cy="32%" r="75%">
        <stop offset="0" stop-color="#fff" />
        <stop offset="0.6" stop-color="#f1efe9" />
        <stop offset="1" stop-color="#c6c2b8" />
      </radialGradient>
      <radialGradient id="stone-shadow">
        <stop offset="0.7" stop-color="#2b1800" stop-opacity="0.5" />
        <stop offset="1" stop-color="#2b1800" stop-opacity="0" />
      </radialGradient>
    </svg>
  );
}

/** A line through each row and column, which runs so far past the outer points. */
function grid({ width, height }: Size, past: number): string {
  const across = range(height).map((row) => `M${-past} ${row}H${width - 1 + past}`);
  const down = range(width).map((column) => `M${column} ${-past}V${height - 1 + past}`);
  return [...across, ...down].join("");
}

function Lines({ width, height }: Size) {
  const corners = (side: number) => (Math.min(width, height) >= 13 ? [3, side - 4] : []);
  const stars = corners(width).flatMap((x) => corners(height).map((y) => [x, y]));
  if ((width * height) % 2 === 1) stars.push([(width - 1) / 2, (height - 1) / 2]);
  return (
    <g class="lines">
      <path d={grid({ width, height }, 0)} />
      <rect width={width - 1} height={height - 1} />
      {stars.map(([x, y]) => (
        <circle key={`${x} ${y}`} cx={x} cy={y} r="0.09" />
      ))}
    </g>
  );
}

function Sign({ color, isFaint }: { color: Color; isFaint: boolean }) {
  const name = `sign ${color} ${isFaint ? "faint" : ""}`;
  return color === "black" ? <path class={name} d="M-.28-.28.28.28M-.28.28.28-.28" /> : <circle class={name} r="0.3" />;
}

const SQUARE = { x: -0.5, y: -0.5, width: 1, height: 1 };
const WASHES: Partial<Record<string, string>> = { last: "highlight", forbidden: "barred" };

/** Text is set too large and scaled down, as browsers have a least font size. */
function Coordinates(size: Size) {
  const { width, height } = size;
  const name = (cell: Cell, isLetter: boolean) => pointAt(cell, size).slice(...(isLetter ? [0, 1] : [1]));
  const lettersRunAcross = name({ column: 0, row: 0 }, true) !== name({ column: 1, row: 0 }, true);
  return (
    <g class="coordinates" transform="scale(0.01)">
      {range(width).map((column) => (
        <text key={column} x={column * 100} y={height * 100 - (look.value === "paper" ? 22 : 28)}>
          {name({ column, row: 0 }, lettersRunAcross)}
        </text>
      ))}
      {range(height).map((row) => (
        <text key={-row - 1} x={look.value === "paper" ? -78 : -74} y={row * 100}>
          {name({ column: 0, row }, !lettersRunAcross)}
        </text>
      ))}
    </g>
  );
}

export function Picture({ scene, isBare = false }: { scene: Scene; isBare?: boolean }) {
  const { width, height, stones, marks, five = [], zone } = scene;
  const isPaper = look.value === "paper";
  const inset = 0.5 + (isBare ? 0 : MARGIN);
  const colors = new Map<Point, Color>(stones.map((stone) => [stone.at, stone.color]));
  // A record's text takes the place of a move's number.
  const labels = new Map(marks.filter((mark) => mark.kind === "label").map((mark) => [mark.at, mark]));
  const isCaptioned = (at: Point) => marks.some((mark) => mark.at === at && mark.kind !== "shape" && mark.text);
  // A number over an X could not be read.
  const isInCorner = (mark?: Mark) =>
    isPaper && mark?.kind === "label" && colors.has(mark.at) && /^\d+$/.test(mark.text ?? "");
  const shown = marks.filter((mark) => mark.kind !== "label" || labels.get(mark.at) === mark);
  const place = (at: Point) => `translate(${cellOf(at, scene).column} ${cellOf(at, scene).row})`;
  const thread = five.map((at) => `${cellOf(at, scene).column},${cellOf(at, scene).row}`).join(" ");
  return (
    <svg
      class="picture"
      viewBox={`${-inset} ${-inset} ${width - 1 + 2 * inset} ${height - 1 + 2 * inset}`}
      aria-hidden="true"
    >
      {zone && (
        <rect class="zone" x={(width - 1 - zone) / 2} y={(height - 1 - zone) / 2} width={zone} height={zone} rx="0.2" />
      )}
      {isPaper ? (
        // On paper a move fills a square, so the lines run between the points.
        <path class="lines" transform="translate(-.5 -.5)" d={grid({ width: width + 1, height: height + 1 }, 0)} />
      ) : isBare ? (
        // A diagram is cut from the middle of a board, so its lines run off its edges.
        <path class="lines" d={grid(scene, 1)} />
      ) : (
        <Lines width={width} height={height} />
      )}
      {!isBare && <Coordinates {...scene} />}
      {isPaper &&
        marks.map(
          ({ at, kind }, index) =>
            WASHES[kind] && <rect key={index} class={WASHES[kind]} transform={place(at)} {...SQUARE} />,
        )}
      <polyline class="five" points={thread} />
      <g>
        {stones.map(({ at, color }) => (
          <g key={at + color} transform={place(at)}>
            {isPaper ? (
              <Sign color={color} isFaint={isCaptioned(at) && !isInCorner(labels.get(at))} />
            ) : (
              <>
                <circle cx="0.04" cy="0.07" r="0.52" fill="url(#stone-shadow)" />
                <circle class="stone" r="0.46" fill={`url(#${color}-stone)`} />
                {five.includes(at) && <circle class="winner" r="0.46" />}
              </>
            )}
          </g>
        ))}
      </g>
      {shown.map((mark, index) => (
        <g
          key={index}
          class={`mark ${mark.kind} on-${mark.color ?? colors.get(mark.at) ?? "wood"}`}
          transform={place(mark.at) + (isInCorner(mark) ? " translate(.26 -.28) scale(.8)" : "")}
        >
          {isPaper && mark.color && <Sign color={mark.color} isFaint />}
          <MarkShape mark={mark} isLabelled={mark.kind === "shape" ? isCaptioned(mark.at) : labels.has(mark.at)} />
        </g>
      ))}
    </svg>
  );
}
