import { EngineNote } from "../engine/EngineNote";
import { t } from "../i18n";
import type { AttemptView } from "../rules";
import { Button } from "../ui/Button";
import { type Message, Status } from "../ui/Status";

interface Props {
  attempt: AttemptView;
  message: Message;
  onUndo: () => void;
  onStep: (plies: number) => void;
  onNext: () => void;
}

/** Where a go at a puzzle stands, and the way on from there. */
export function PuzzleStatus({ attempt, message, onUndo, onStep, onNext }: Props) {
  const { board, stage, hasLine } = attempt;
  const { train, app, moves } = t.value;
  return (
    <Status message={message}>
      <div class="row">
        {message.tone === "bad" && <Button look="primary" label={app.tryAgain} onClick={onUndo} />}
        {stage.kind === "solved" && <Button look="primary" label={train.nextPuzzle} onClick={onNext} />}
        {hasLine && (
          <>
            <Button look="icon" icon="back" label={moves.back} disabled={board.ply === 0} onClick={() => onStep(-1)} />
            <Button label={moves.next} disabled={board.ply === board.steps.length} onClick={() => onStep(1)} />
          </>
        )}
      </div>
      {stage.kind === "judging" && <EngineNote />}
    </Status>
  );
}
