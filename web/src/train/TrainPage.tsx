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
import { asStudy, change, isComeback, openGroup, openNext, puzzle, ratingStep, view } from "./puzzles";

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
  const { board } = view.value;
  const { train: texts, play: labels } = t.value;
  const message = messageOf(t.value, view.value);
  if (isComeback.value && board.ply === 0) message.detail = `${texts.comeback} ${message.detail ?? ""}`;
  if (ratingStep.value) message.title += ` · ${changeText(ratingStep.value)}`;
  const tools = <Button look="tool" icon="analyse" label={labels.analyse} onClick={() => analyse(() => [asStudy()])} />;
  return (
    <Attempt attempt={view.value} message={message} change={change} onNext={openNext} top={<Kinds />} tools={tools}>
      <Picker />
      <ShareLink label={texts.share} link={addressOf(linkTo(puzzle.value.id))} />
    </Attempt>
  );
}
