import { useMemo, useState } from "preact/hooks";
import { go } from "../app/route";
import { ONE_LINE, widthOf } from "../board/MarkShape";
import { NumbersSwitch } from "../board/MoveList";
import { t } from "../i18n";
import { playerName, resultSign } from "../i18n/names";
import { playFrom } from "../play/game";
import { Button } from "../ui/Button";
import { ask } from "../ui/dialogs";
import { launch } from "../ui/notices";
import { DetailsDialog } from "./DetailsDialog";
import { RuleChoice } from "./RuleChoice";
import { Tree } from "./Tree";
import { change, edit, generation, view } from "./study";

/** The record trims a comment, so while one is typed the box alone holds it. */
function CommentBox() {
  const text = useMemo(() => view.peek().comment, []);
  const label = t.value.analyse.comment;
  return (
    <textarea
      rows={1}
      aria-label={label}
      placeholder={`${label}…`}
      defaultValue={text}
      onInput={({ currentTarget: { value } }) => change((study) => study.setComment(value))}
    />
  );
}

async function deleteMove(): Promise<void> {
  const { board, comment } = view.value;
  const isLoneMove = board.ply === board.steps.length && comment === "";
  if (isLoneMove || (await ask((t) => [t.analyse.confirmDelete, t.analyse.delete]))) edit((study) => study.delete());
}

function playOn(): void {
  launch("newGame", async () => {
    if (await playFrom(view.value.board.position)) go("play");
  });
}

export function MovesCard() {
  const { board, forks, details, notes, labels, overrun } = view.value;
  const { analyse: texts, newGame } = t.value;
  const [isEditing, setEditing] = useState(false);
  const place = [generation.value, ...forks.slice(0, board.ply).map(({ taken }) => taken)].join();
  const names = [details.black, details.white].filter(Boolean).map((name) => playerName(t.value, name));
  const { result, event, date } = details;
  const heading = [names.join(" – "), resultSign(result), event, date, ...notes].filter(Boolean);
  const longLabels = labels.filter(([, text]) => widthOf(text) > ONE_LINE);
  return (
    <section class="card grow">
      <div class="card-head">
        <p class="heading">{heading.join(" · ") || t.value.moves.title}</p>
        <Button look="icon" icon="edit" label={t.value.details.title} onClick={() => setEditing(true)} />
      </div>
      {isEditing && <DetailsDialog onClose={() => setEditing(false)} />}
      <Tree />
      {overrun && <p class="note">{texts.overrun(...overrun)}</p>}
      {longLabels.length > 0 && <p class="muted">{longLabels.map((label) => label.join(": ")).join(" · ")}</p>}
      <CommentBox key={place} />
      <div class="row small">
        <Button
          icon="up"
          label={texts.promote}
          disabled={forks.every(({ taken }) => taken === 0)}
          onClick={() => edit((study) => study.promote())}
        />
        <Button icon="trash" label={texts.delete} disabled={board.ply === 0} onClick={() => void deleteMove()} />
        <Button icon="play" label={texts.playOn} disabled={!!board.ending} onClick={playOn} />
      </div>
      <div class="card-head wraps">
        <RuleChoice label={newGame.rule} />
        <NumbersSwitch />
      </div>
    </section>
  );
}
