import { Board } from "../board/Board";
import { sceneOf } from "../board/scene";
import { t } from "../i18n";
import type { AttemptView } from "../rules";
import { hintMarks, hintText } from "../teach/hint";
import { PuzzleStatus } from "../train/PuzzleStatus";
import { messageOf } from "../train/messages";
import { Button } from "../ui/Button";
import { Workspace } from "../ui/Workspace";
import { change, closePuzzles, play, reveal, showHint } from "./puzzles";
import { texts } from "./texts";

const undo = (): void => change((trainer) => trainer.undo());
const step = (plies: number): void => change((trainer) => trainer.step(plies));
const goOn = (): void => change((trainer) => trainer.goOn());

export function OwnPuzzles({ attempt }: { attempt: AttemptView }) {
  const { board, side, stage, canUndo, allowsHelp, total, puzzle, hint } = attempt;
  const { train, play: labels, rules } = t.value;
  const isOpen = stage.kind === "open";
  const message = messageOf(t.value, puzzle, attempt);
  if (hint) message.detail = hintText(hint);
  return (
    <Workspace
      top={
        <div class="card-head">
          <h2>
            {texts.value.puzzles} <span class="muted">{total.join("/")}</span>
          </h2>
          <Button label={texts.value.back} onClick={closePuzzles} />
        </div>
      }
      board={<Board scene={sceneOf(board, 0, hintMarks(hint))} next={isOpen ? side : null} onPoint={play} />}
      dock={
        <>
          <PuzzleStatus attempt={attempt} message={message} onUndo={undo} onStep={step} onNext={goOn} />
          <div class="tools">
            <Button look="tool" icon="undo" label={labels.undo} disabled={!canUndo} onClick={undo} />
            <Button look="tool" icon="hint" label={labels.hint} disabled={!allowsHelp} onClick={showHint} />
            <Button look="tool" icon="eye" label={train.solution} disabled={!allowsHelp} onClick={reveal} />
            <Button look="tool" icon="last" label={train.skip} onClick={goOn} />
          </div>
        </>
      }
    >
      <p class="muted">{`${rules[puzzle.rule]}. ${texts.value.aboutPuzzles}`}</p>
    </Workspace>
  );
}
