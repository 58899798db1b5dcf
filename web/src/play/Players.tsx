import { computed } from "@preact/signals";
import { Dot } from "../board/MoveList";
import { t } from "../i18n";
import { levelName } from "../i18n/names";
import type { Color } from "../rules";
import { formatTime } from "./clock";
import { clock, view } from "./game";
import { seatName } from "./messages";
import { running } from "./turns";

const timeOf = (color: Color) => computed(() => clock.value && formatTime(clock.value.left[color]));
const TIMES = { black: timeOf("black"), white: timeOf("white") };

function Player({ color }: { color: Color }) {
  const { options, actor, board, human, sides } = view.value;
  const { play, colors, app } = t.value;
  const seat = options.opening ? seatName(t.value, view.value, color) : colors[color];
  const isAmoba = !sides.includes(color);
  const time = TIMES[color].value;
  return (
    <div class={`player ${actor === color && !board.ending ? "to-move" : ""}`}>
      <Dot color={color} />
      <span class="name">
        {human === "both" ? seat : isAmoba ? app.name : play.you}
        {isAmoba && <small> {levelName(t.value, options.level)}</small>}
        {!isAmoba && options.isRated && <small> {t.value.library.rated}</small>}
      </span>
      {time && (
        <span class={`clock ${running.value === color ? "running" : ""}`} role="timer" aria-label={play.clockOf(color)}>
          {time}
        </span>
      )}
    </div>
  );
}

export function Players() {
  return (
    <div class="players">
      <Player color="black" />
      <Player color="white" />
    </div>
  );
}
