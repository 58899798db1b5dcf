import type { Mark } from "./scene";

/** What a cell holds in one line, and in each of two, in narrow letters. */
export const ONE_LINE = 4;
const HALF = 5;

/** Chinese and Japanese letters are twice as wide. */
export const widthOf = (text: string): number => Array.from(text.replace(/[\u2e80-\uffff]/g, "ww")).length;

function linesOf(text: string): string[] {
  if (widthOf(text) <= ONE_LINE) return [text];
  const rest = Array.from(text);
  const line = (room: number) => {
    let taken = "";
    while (rest[0] && widthOf(taken + rest[0]) <= room) taken += rest.shift() ?? "";
    return taken;
  };
  const first = line(Math.min(HALF, Math.ceil(widthOf(text) / 4) * 2));
  return [first, widthOf(rest.join("")) <= HALF ? line(HALF) : `${line(HALF - 1)}…`];
}

function Caption({ text = "" }: { text?: string | undefined }) {
  const lines = linesOf(text);
  const scale = lines.length > 1 || text === "100%" ? 0.0062 : widthOf(text) > 2 ? 0.0075 : 0.01;
  return (
    <g transform={`scale(${scale})`}>
      {lines.map((line, index) => (
        <text key={index} y={(index - (lines.length - 1) / 2) * 48}>
          {line}
        </text>
      ))}
    </g>
  );
}

/** One mark, around the origin. A cell's text is never covered: other marks there keep to its rim. */
export function MarkShape({ mark, isLabelled }: { mark: Mark; isLabelled: boolean }) {
  const isRing = isLabelled && ["last", "branch", "best", "candidate"].includes(mark.kind);
  if (isRing) return <circle class="ring" r="0.45" />;
  switch (mark.kind) {
    case "last":
      return <circle r="0.13" />;
    case "forbidden":
      return <path d="M-.2-.2.2.2M-.2.2.2-.2" transform={isLabelled ? "translate(-.33 -.33) scale(.6)" : undefined} />;
    case "loses":
    case "poor":
      return <circle r="0.1" />;
    case "blocked":
      return <path d="M-.3-.3h.6v.6h-.6zM-.3.3.3-.3" />;
    case "own":
      return <circle r="0.5" />;
    case "branch":
      return <circle r="0.17" />;
    case "shape":
      return (
        <g transform={isLabelled ? "translate(.33 -.33) scale(.7)" : undefined}>
          <Caption text={mark.text} />
        </g>
      );
    default:
      return (
        <>
          <circle r={mark.kind === "label" ? 0.34 : 0.45} />
          <Caption text={mark.text} />
        </>
      );
  }
}
