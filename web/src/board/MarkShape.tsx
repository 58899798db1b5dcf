import type { Mark } from "./scene";

const LONGEST_LABEL = 4;

function Caption({ text = "" }: { text?: string | undefined }) {
  const shown = Array.from(text).slice(0, LONGEST_LABEL);
  return <text transform={`scale(${shown.length > 2 ? 0.0075 : 0.01})`}>{shown.join("")}</text>;
}

/** One mark, around the origin. */
export function MarkShape({ mark, isLabelled }: { mark: Mark; isLabelled: boolean }) {
  switch (mark.kind) {
    case "last":
      return isLabelled ? <circle class="ring" r="0.45" /> : <circle r="0.13" />;
    case "forbidden":
      return <path d="M-.2-.2.2.2M-.2.2.2-.2" />;
    case "branch":
      return <circle r="0.17" />;
    case "label":
      return (
        <>
          <circle r="0.34" />
          <Caption text={mark.text} />
        </>
      );
    default:
      return (
        <>
          <circle r="0.45" />
          <Caption text={mark.text} />
        </>
      );
  }
}
