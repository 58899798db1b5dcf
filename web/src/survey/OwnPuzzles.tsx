import { Board } from "../board/Board";
import { sceneOf } from "../board/scene";
import { t } from "../i18n";
import type { AttemptView } from "../rules";
import { hintMarks } from "../teach/hint";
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
  const { board, side, stage, total, puzzle, hint } = attempt;
  const isOpen = stage.kind === "open";
  const message = messageOf(t.value, puzzle, attempt);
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
        <PuzzleStatus
          attempt={attempt}
          message={message}
          onUndo={undo}
          onStep={step}
          onNext={goOn}
          onHint={showHint}
          onReveal={reveal}
        />
      }
    >
      <p class="muted">{`${t.value.rules[puzzle.rule]}. ${texts.value.aboutPuzzles}`}</p>
    </Workspace>
  );
}
