import { analyse } from "../analyse/study";
import { t } from "../i18n";
import { changeText } from "../progress/format";
import { Button } from "../ui/Button";
import { ShareLink, addressOf } from "../ui/ShareLink";
import { Tabs } from "../ui/fields";
import { Attempt } from "./Attempt";
import { Picker } from "./Picker";
import { linkTo } from "./link";
import { messageOf } from "./messages";
import { asStudy, change, isComeback, openGroup, openNext, ratingStep, view } from "./puzzles";

export function TrainPage() {
  const { board, puzzle } = view.value;
  const { train: texts, play: labels } = t.value;
  const message = messageOf(t.value, view.value);
  if (isComeback.value && board.ply === 0) message.detail = `${texts.comeback} ${message.detail ?? ""}`;
  if (ratingStep.value) message.title += ` · ${changeText(ratingStep.value)}`;
  const kinds = (
    <Tabs
      label={texts.kind}
      value={puzzle.kind}
      names={texts.kinds}
      onChange={(kind) => openGroup({ ...puzzle, kind })}
    />
  );
  const tools = <Button look="tool" icon="analyse" label={labels.analyse} onClick={() => analyse(() => [asStudy()])} />;
  return (
    <Attempt attempt={view.value} message={message} change={change} onNext={openNext} top={kinds} tools={tools}>
      <Picker />
      <ShareLink label={texts.share} link={addressOf(linkTo(puzzle.id))} />
    </Attempt>
  );
}
