import type { ComponentChildren } from "preact";
import { Board } from "../board/Board";
import { sceneOf } from "../board/scene";
import { EngineNote } from "../engine/EngineNote";
import { t } from "../i18n";
import type { AttemptView, Point, Trainer } from "../rules";
import { hintMarks, hintText } from "../teach/hint";
import { Button } from "../ui/Button";
import { type Message, Status } from "../ui/Status";
import { Workspace } from "../ui/Workspace";
import { now } from "./progress";

interface Props {
  attempt: AttemptView;
  message: Message;
  change: (work: (trainer: Trainer) => void) => void;
  onNext: () => void;
  top: ComponentChildren;
  /** Beside the usual ones. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** A go at a puzzle: its board, where it stands, and the way on from there. */
export function Attempt({ attempt, message, change, onNext, top, tools, children }: Props) {
  const { board, side, stage, hasLine, hint, canUndo, allowsHelp } = attempt;
  const { train, app, moves, play } = t.value;
  const onPoint = (point: Point) => change((trainer) => trainer.play(point, now()));
  const onUndo = () => change((trainer) => trainer.undo());
  const onStep = (plies: number) => change((trainer) => trainer.step(plies));
  const onHint = () => change((trainer) => trainer.hint(now()));
  const onReveal = () => change((trainer) => trainer.reveal(now()));
  const dock = (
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
        {tools}
        <Button look="tool" icon="last" label={train.skip} onClick={onNext} />
      </div>
    </>
  );
  const scene = sceneOf(board, 0, hintMarks(hint));
  return (
    <Workspace
      top={top}
      board={<Board scene={scene} next={stage.kind === "open" ? side : null} onPoint={onPoint} />}
      dock={dock}
    >
      {children}
    </Workspace>
  );
}
