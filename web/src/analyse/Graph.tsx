import { t } from "../i18n";
import type { ReviewView } from "../rules";

const [WIDTH, HEIGHT] = [360, 90];

interface Props {
  review: ReviewView;
  /** The ply on the board, if that is on the reviewed line. */
  ply: number | null;
  onPly: (ply: number) => void;
}

/** Black's winning chance through a game. */
export function Graph({ review, ply, onPly }: Props) {
  const last = Math.max(1, review.chances.length - 1);
  const x = (at: number) => (at / last) * WIDTH;
  const y = (chance: number) => (1 - chance) * HEIGHT;
  const known = review.chances.flatMap((chance, at) => (chance === null ? [] : [{ x: x(at), y: y(chance) }]));
  const start = known[0]?.x ?? WIDTH;
  const outline = `M${start} ${HEIGHT}${known.map((point) => `L${point.x} ${point.y}`).join("")}V${HEIGHT}z`;
  const pick = (event: MouseEvent, svg: SVGSVGElement) => {
    const { left, width } = svg.getBoundingClientRect();
    onPly(Math.round(((event.clientX - left) / width) * last));
  };
  return (
    <svg
      class="graph"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={t.value.review.graph}
      onClick={(event) => pick(event, event.currentTarget)}
    >
      <rect class="white" x={start} width={WIDTH - start} height={HEIGHT} />
      <path class="black" d={outline} />
      <path class="even" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
      {ply !== null && <path class="now" d={`M${x(ply)} 0V${HEIGHT}`} />}
      {review.remarks.map((remark) => (
        <circle key={remark.ply} cx={x(remark.ply)} cy={y(review.chances[remark.ply] ?? 0.5)} r="4.5" />
      ))}
    </svg>
  );
}
