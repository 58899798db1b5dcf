import { language } from "../i18n";
import type { RatingStep } from "../rules";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [360, 130, 38, 8];
const GAPS = [50, 100, 200, 500, 1000];
/** More would hide the line. */
const MOST_DOTS = 60;

/** A rating after each result, from where it started. */
export function RatingGraph({ steps, label }: { steps: RatingStep[]; label: string }) {
  const [first, last] = [steps[0], steps.at(-1)];
  if (!first || !last) return null;
  const values = [first.rating - first.change, ...steps.map(({ rating }) => rating)];
  const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const gap = GAPS.find((it) => most - least <= 4 * it) ?? most;
  const bottom = Math.floor(least / gap) * gap;
  const gaps = Math.max(1, Math.ceil((most - bottom) / gap));
  const x = (index: number) => LEFT + (index / steps.length) * (WIDTH - LEFT - MARGIN);
  const y = (value: number) => HEIGHT - MARGIN - ((value - bottom) / (gaps * gap)) * (HEIGHT - 2 * MARGIN);
  const date = ({ time }: RatingStep) =>
    new Date(time).toLocaleDateString(language.current.value, { dateStyle: "medium" });
  return (
    <figure class="rating-graph">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
        {Array.from({ length: gaps + 1 }, (_, index) => bottom + index * gap).map((value) => (
          <g key={value}>
            <path d={`M${LEFT} ${y(value)}H${WIDTH}`} />
            <text x={LEFT - 5} y={y(value)}>
              {value}
            </text>
          </g>
        ))}
        <polyline points={values.map((value, index) => `${x(index)},${y(value)}`).join(" ")} />
        {steps.length <= MOST_DOTS &&
          steps.map((step, index) => (
            <circle key={index} class={step.outcome} cx={x(index + 1)} cy={y(step.rating)} r="3" />
          ))}
      </svg>
      <figcaption class="muted">{[...new Set([date(first), date(last)])].join(" – ")}</figcaption>
    </figure>
  );
}
