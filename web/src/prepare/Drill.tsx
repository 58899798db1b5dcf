// Asks the repertoire's positions on a board of its own, so the analysis stays as it is.

import { useEffect, useState } from "preact/hooks";
import type { DrillView } from "../../wasm/files";
import { endActivity, turn, view } from "../analyse/study";
import { Board } from "../board/Board";
import type { Mark } from "../board/scene";
import { t } from "../i18n";
import type { Point, Position } from "../rules";
import { Button } from "../ui/Button";
import { type Message, Status } from "../ui/Status";
import { Workspace } from "../ui/Workspace";
import { launch } from "../ui/notices";
import { call } from "../reader/client";
import { changing, ownColor, words } from "./state";

interface Sitting extends DrillView {
  /** The latest answer. After a miss, its position stays on the board until the user goes on. */
  last?: { position: Position; point: Point | undefined; expected: Point[] };
}

export function Drill() {
  const texts = words.value.drill;
  const [board, color] = [view.value.board.position, ownColor.current.value];
  const [sitting, setSitting] = useState<Sitting>();
  const [isBusy, setBusy] = useState(false);
  useEffect(() => launch("save", async () => setSitting(await call("startDrill", board, color))), []);

  const { question, last, left = 0, missed = 0 } = sitting ?? {};
  const miss = last?.expected.length ? last : undefined;
  const answer = (point?: Point) => {
    if (!question || isBusy) return;
    setBusy(true);
    launch("save", async () => {
      try {
        const { expected, ...rest } = await changing(call("answer", board, point));
        setSitting({ ...rest, last: { position: question, point, expected } });
      } catch (error) {
        // A move that is refused keeps its question, and one that could not be stored has used it up.
        const now = await call("drill").catch(() => undefined);
        if (now) setSitting(now);
        else endActivity();
        throw error;
      } finally {
        setBusy(false);
      }
    });
  };

  const shown = miss?.position ?? question ?? last?.position ?? { ...board, stones: [] };
  const marks: Mark[] = shown.stones.slice(-1).map(({ at }) => ({ at, kind: "last" }));
  if (miss?.point) marks.push({ at: miss.point, kind: "wrong", text: "?" });
  if (!question && last?.point) marks.push({ at: last.point, kind: "ghost", color });
  for (const at of miss?.expected ?? []) marks.push({ at, kind: "own" });

  const message = (): Message => {
    if (!sitting) return { title: t.value.app.loading, tone: "busy" };
    if (miss) return { title: texts.expected(miss.expected), detail: texts.comesAgain, tone: "bad" };
    if (!question) return { title: texts.over, detail: texts.missed(missed), tone: "good" };
    const reply = question.stones.at(-1);
    const detail = [last?.point && texts.right(last.point), reply && t.value.play.played(reply.color, reply.at)];
    return { title: texts.ask(color), detail: detail.filter(Boolean).join(" ") };
  };
  return (
    <Workspace
      top={<h2 class="drill-title">{texts.title(left)}</h2>}
      board={
        <Board scene={{ ...shown, marks, turn: turn.value }} next={question && !miss ? color : null} onPoint={answer} />
      }
      dock={
        <Status message={message()}>
          <div class="row">
            {question && (
              <Button
                look={miss && "primary"}
                label={miss ? texts.next : texts.giveUp}
                onClick={() => (miss ? setSitting({ question, left, missed }) : answer())}
              />
            )}
            <Button look={question ? undefined : "primary"} label={t.value.app.done} onClick={endActivity} />
          </div>
        </Status>
      }
    >
      <p class="muted">{texts.about}</p>
    </Workspace>
  );
}
