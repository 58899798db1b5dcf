import { analyse } from "../analyse/study";
import { Board } from "../board/Board";
import { sceneOf } from "../board/scene";
import { t } from "../i18n";
import { changeText } from "../progress/format";
import { hintMarks } from "../teach/hint";
import { Button } from "../ui/Button";
import { ShareLink, addressOf } from "../ui/ShareLink";
import { Workspace } from "../ui/Workspace";
import { Tabs } from "../ui/fields";
import { Picker } from "./Picker";
import { PuzzleStatus } from "./PuzzleStatus";
import { linkTo } from "./link";
import { messageOf } from "./messages";
import {
  asStudy,
  isComeback,
  openGroup,
  openNext,
  play,
  puzzle,
  ratingStep,
  reveal,
  showHint,
  step,
  undo,
  view,
} from "./puzzles";

function Kinds() {
  const { kind, kinds } = t.value.train;
  return (
    <Tabs
      label={kind}
      value={puzzle.value.kind}
      names={kinds}
      onChange={(option) => openGroup({ ...puzzle.value, kind: option })}
    />
  );
}

export function TrainPage() {
  const { board, side, stage, hint } = view.value;
  const { train: texts, play: labels } = t.value;
  const message = messageOf(t.value, puzzle.value, view.value);
  const isOpen = stage.kind === "open";
  const marks = hintMarks(hint);
  if (isComeback.value && board.ply === 0) message.detail = `${texts.comeback} ${message.detail ?? ""}`;
  if (ratingStep.value) message.title += ` · ${changeText(ratingStep.value)}`;
  return (
    <Workspace
      top={<Kinds />}
      board={<Board scene={sceneOf(board, 0, marks)} next={isOpen ? side : null} onPoint={play} />}
      dock={
        <PuzzleStatus
          attempt={view.value}
          message={message}
          onUndo={undo}
          onStep={step}
          onNext={openNext}
          onHint={showHint}
          onReveal={reveal}
        >
          <Button look="tool" icon="analyse" label={labels.analyse} onClick={() => analyse(() => [asStudy()])} />
        </PuzzleStatus>
      }
    >
      <Picker />
      <ShareLink label={texts.share} link={addressOf(linkTo(puzzle.value.id))} />
    </Workspace>
  );
}
