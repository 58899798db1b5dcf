import { useState } from "preact/hooks";
import { analyse } from "../analyse/study";
import { Board } from "../board/Board";
import { LookChoice } from "../board/LookChoice";
import { MoveList } from "../board/MoveList";
import { type Mark, sceneOf } from "../board/scene";
import { EngineNote } from "../engine/EngineNote";
import { t } from "../i18n";
import { changeText } from "../progress/format";
import { showsNumbers, showsThreats } from "../store/settings";
import { hintMarks, hintText } from "../teach/hint";
import { Button } from "../ui/Button";
import { ResignButton } from "../ui/ResignButton";
import { Status } from "../ui/Status";
import { Workspace } from "../ui/Workspace";
import { Switch } from "../ui/fields";
import { NewGame } from "./NewGame";
import { OpeningChoices } from "./OpeningChoices";
import { Players } from "./Players";
import { ProofNote } from "./ProofNote";
import { asStudy, askForHint, isBehind, play, playAgain, resign, standing, undo, view } from "./game";
import { actionName, messageOf, stepText } from "./messages";
import { file } from "./shipped";

export function PlayPage() {
  const [isChoosing, setChoosing] = useState(false);
  const { board, options, opening, isEnginesTurn, canUndo, canHint, canResign, wantedProof, allowsHelp } = view.value;
  const { nextStone, wantsHint, hint, hintedStep, hintedPoint, threat } = view.value;
  const texts = t.value.play;
  const color = board.position.toMove;
  const marks: Mark[] = (opening?.offers ?? []).map((at) => ({ at, kind: "ghost", color, text: "5" }));
  if (hintedStep && hintedPoint) marks.push({ at: hintedPoint, kind: "hint" });
  marks.push(...hintMarks(hint));
  const danger = showsThreats.current.value ? threat : null;
  for (const at of danger?.stones ?? []) marks.push({ at, kind: "threat" });
  const scene = sceneOf(board, showsNumbers.current.value || opening ? 0 : null, marks);
  const zone = opening?.step.kind === "place" ? opening.step.within : null;

  const message = messageOf(t.value, view.value);
  if (isBehind.value) message.detail = `${texts.behind} ${board.ply > 0 ? (message.detail ?? "") : ""}`;
  if (danger) message.detail = `${message.detail ?? ""} ${texts.threats[danger.kind]}`;
  if (hint) message.detail = hintText(hint);
  if (hintedStep) {
    const step = opening ? stepText(t.value, opening) : "";
    message.detail = `${texts.hintIs(actionName(t.value, hintedStep, view.value))} ${step}`;
  }
  if (standing.value) {
    const { step } = standing.value;
    message.detail = `${message.detail ?? ""} ${step ? texts.newRating(changeText(step)) : texts.countedOtherwise}`;
  }
  if (wantedProof && file.value === null) message.title = texts.waiting;
  if (wantsHint) message.tone = "busy";

  return (
    <Workspace
      top={<Players />}
      board={<Board scene={{ ...scene, zone }} next={nextStone} onPoint={play} />}
      dock={
        <>
          <Status message={message}>
            {opening && !isEnginesTurn && <OpeningChoices {...opening} />}
            {board.ending && (
              <div class="row">
                <Button look="primary" label={options.isRated ? texts.nextRated : texts.again} onClick={playAgain} />
                {board.ply > 0 && <Button label={texts.review} onClick={() => analyse(asStudy, true)} />}
              </div>
            )}
            {board.ply === 0 &&
              !opening &&
              !isEnginesTurn &&
              options.level === "beginner" &&
              options.human !== "both" && <a href="#course">{texts.newcomer}</a>}
            {(isEnginesTurn || wantsHint) && <EngineNote />}
            {wantedProof && <ProofNote name={wantedProof} />}
          </Status>
          <div class="tools">
            <Button look="tool" icon="plus" label={texts.newGame} onClick={() => setChoosing(true)} />
            <Button look="tool" icon="undo" label={texts.undo} disabled={!canUndo} onClick={undo} />
            <Button look="tool" icon="hint" label={texts.hint} disabled={!canHint} onClick={askForHint} />
            <ResignButton canResign={canResign} onResign={resign} />
            <Button
              look="tool"
              icon="analyse"
              label={texts.analyse}
              disabled={!allowsHelp}
              onClick={() => analyse(asStudy)}
            />
          </div>
        </>
      }
    >
      <MoveList steps={board.steps} />
      <p class="muted">
        {t.value.rules[options.rule]} · {board.position.width}×{board.position.height}
        {options.opening && ` · ${t.value.openings[options.opening]}`}
        {options.opening && opening && `. ${t.value.openingNotes[options.opening]}`}
      </p>
      {!allowsHelp && <p class="muted">{texts.ratedNote}</p>}
      {view.value.lacksProof && <p class="muted">{t.value.newGame.lacksProof}</p>}
      {view.value.mayShowThreats && (
        <Switch label={texts.showThreats} value={showsThreats.current.value} onChange={showsThreats.set} />
      )}
      <LookChoice />
      <a class="button" href="#friend">
        {t.value.app.pages.friend}
      </a>
      {isChoosing && <NewGame onClose={() => setChoosing(false)} />}
    </Workspace>
  );
}
