import type { ComponentChildren } from "preact";
import { EngineNote } from "../engine/EngineNote";
import { t } from "../i18n";
import type { AttemptView } from "../rules";
import { hintText } from "../teach/hint";
import { Button } from "../ui/Button";
import { type Message, Status } from "../ui/Status";

interface Props {
  attempt: AttemptView;
  message: Message;
  onUndo: () => void;
  onStep: (plies: number) => void;
  onNext: () => void;
  onHint: () => void;
  onReveal: () => void;
  /** More tools. */
  children?: ComponentChildren;
}

/** Where a go at a puzzle stands, and the way on from there. */
export function PuzzleStatus({ attempt, message, onUndo, onStep, onNext, onHint, onReveal, children }: Props) {
  const { board, stage, hasLine, hint, canUndo, allowsHelp } = attempt;
  const { train, app, moves, play } = t.value;
  return (
    <>
      <Status message={hint ? { ...message, detail: hintText(hint) } : message}>
        <div class="row">
          {message.tone === "bad" && <Button look="primary" label={app.tryAgain} onClick={onUndo} />}
          {stage.kind === "solved" && <Button look="primary" label={train.nextPuzzle} onClick={onNext} />}
          {hasLine && (
            <>
              <Button
                look="icon"
                icon="back"
                label={moves.back}
                disabled={board.ply === 0}
                onClick={() => onStep(-1)}
              />
              <Button label={moves.next} disabled={board.ply === board.steps.length} onClick={() => onStep(1)} />
            </>
          )}
        </div>
        {stage.kind === "judging" && <EngineNote />}
      </Status>
      <div class="tools">
        <Button look="tool" icon="undo" label={play.undo} disabled={!canUndo} onClick={onUndo} />
        <Button look="tool" icon="hint" label={play.hint} disabled={!allowsHelp} onClick={onHint} />
        <Button look="tool" icon="eye" label={train.solution} disabled={!allowsHelp} onClick={onReveal} />
        {children}
        <Button look="tool" icon="last" label={train.skip} onClick={onNext} />
      </div>
    </>
  );
}
