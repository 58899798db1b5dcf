// A proof while it is made, and while the user tries defences against it.

import { opposite } from "../board/geometry";
import { EngineNote } from "../engine/EngineNote";
import { t } from "../i18n";
import type { Texts } from "../i18n/en";
import { Button } from "../ui/Button";
import { type Message, Status } from "../ui/Status";
import { download } from "../ui/download";
import { type Activity, change, current, endActivity, view } from "./study";

type Defending = Activity & { kind: "defend" };

export function ProvingCard({ news, isHopeless }: Activity & { kind: "prove" }) {
  const { prove: texts, app } = t.value;
  const side = view.value.board.position.toMove;
  const message: Message = isHopeless
    ? { title: texts.none(side), detail: texts.noneNote }
    : { title: news?.found ? texts.checking : texts.proving(side), tone: "busy" };
  return (
    <Status message={message}>
      {!isHopeless && (
        <p class="progress">
          {news?.replies ? texts.progress(news.refuted, news.replies, news.positions) : texts.mayNotEnd}
        </p>
      )}
      <div class="row">
        <Button label={isHopeless ? app.done : texts.stop} onClick={endActivity} />
      </div>
      <EngineNote />
    </Status>
  );
}

function detailOf({ prove: texts, play }: Texts, { winner, sitting }: Defending): string {
  const { steps, ply, ending } = view.value.board;
  const [last, left] = [steps[ply - 1]?.at, sitting.movesLeft()];
  if (!last || sitting.isAnswerDue(current())) return "";
  return `${play.played(winner, last)} ${ending ? texts.over : texts.tryDefence(opposite(winner), left)}`;
}

export function DefenceCard({ defence }: { defence: Defending }) {
  const { prove: texts, play, app } = t.value;
  const takeBack = () => change((study) => defence.sitting.takeBack(study));
  return (
    <Status message={{ title: texts.proved(defence.winner), detail: detailOf(t.value, defence), tone: "good" }}>
      <div class="row">
        <Button look="primary" label={texts.save} onClick={() => download("amoba", "proof", defence.proof)} />
        <Button label={play.undo} disabled={defence.sitting.tried(current()) === 0} onClick={takeBack} />
        <Button label={app.done} onClick={endActivity} />
      </div>
      <EngineNote />
    </Status>
  );
}
