import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n";
import { mirrored, turned } from "../rules";
import { Button } from "../ui/Button";
import { Lazy } from "../ui/Lazy";
import { Workspace } from "../ui/Workspace";
import { Tabs } from "../ui/fields";
import { launch } from "../ui/notices";
import { AnalysisBoard } from "./AnalysisBoard";
import { EngineCard } from "./EngineCard";
import { FileNotes } from "./FileNotes";
import { MovesCard } from "./MovesCard";
import { OpenDialog } from "./OpenDialog";
import { DefenceCard, ProvingCard } from "./ProofCard";
import { RetryCard } from "./RetryCard";
import { ReviewCard } from "./ReviewCard";
import { SaveDialog } from "./SaveDialog";
import { SetUp } from "./SetUp";
import { WalkCard } from "./WalkCard";
import { proofHere, startProving } from "./proving";
import { activity, adopt, emptyStudy, goTo, isRestored, tab, turn, view } from "./study";

const preparation = () => import("../prepare");

function Tools() {
  const [dialog, setDialog] = useState<"open" | "save" | null>(null);
  const texts = t.value.analyse;
  const { position, ending } = view.value.board;
  const close = () => setDialog(null);
  return (
    <div class="tools">
      <Button look="tool" icon="plus" label={texts.new} onClick={() => launch("move", () => adopt(emptyStudy()))} />
      <Button look="tool" icon="open" label={texts.open} onClick={() => setDialog("open")} />
      <Button look="tool" icon="save" label={texts.save} onClick={() => setDialog("save")} />
      <Button
        look="tool"
        icon="edit"
        label={texts.setUp}
        onClick={() => (activity.value = { kind: "setUp", position })}
      />
      <Button
        look="tool"
        icon="proof"
        label={proofHere.value ? t.value.prove.show : t.value.prove.start}
        disabled={!!ending}
        onClick={startProving}
      />
      {dialog === "open" && <OpenDialog onClose={close} />}
      {dialog === "save" && <SaveDialog onClose={close} />}
    </div>
  );
}

function stepByKey(event: KeyboardEvent): void {
  const { ply, steps } = view.value.board;
  const targets: Partial<Record<string, number>> = {
    ArrowLeft: ply - 1,
    ArrowRight: ply + 1,
    Home: 0,
    End: steps.length,
  };
  const target = targets[event.key];
  // A list or a row of tabs still has Up and Down.
  const isTaken = event.target instanceof Element && event.target.closest("textarea, dialog, input[type=text]");
  if (target === undefined || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  goTo(target);
}

function Stepper() {
  const { ply, steps, position } = view.value.board;
  const { moves, analyse: texts } = t.value;
  useEffect(() => {
    addEventListener("keydown", stepByKey);
    return () => removeEventListener("keydown", stepByKey);
  }, []);
  const [isAtStart, isAtEnd] = [ply === 0, ply === steps.length];
  return (
    <div class="tools">
      <Button look="icon" icon="first" label={moves.first} disabled={isAtStart} onClick={() => goTo(0)} />
      <Button look="icon" icon="back" label={moves.back} disabled={isAtStart} onClick={() => goTo(ply - 1)} />
      <Button look="icon" icon="next" label={moves.forward} disabled={isAtEnd} onClick={() => goTo(ply + 1)} />
      <Button look="icon" icon="last" label={moves.last} disabled={isAtEnd} onClick={() => goTo(steps.length)} />
      <Button
        look="icon"
        icon="turn"
        label={texts.turn}
        onClick={() => (turn.value = turned(turn.value, position.width, position.height))}
      />
      <Button look="icon" icon="mirror" label={texts.mirror} onClick={() => (turn.value = mirrored(turn.value))} />
    </div>
  );
}

function Dock() {
  const now = activity.value;
  if (now?.kind === "retry") return <RetryCard retry={now} />;
  if (now?.kind === "prove") return <ProvingCard {...now} />;
  if (now?.kind === "defend") return <DefenceCard defence={now} />;
  return (
    <>
      <Stepper />
      {now?.kind === "walk" && <WalkCard walk={now} />}
    </>
  );
}

export function AnalysePage() {
  const now = activity.value;
  const { tabs, show } = t.value.analyse;
  if (!isRestored.value) return <p class="waiting">{t.value.analyse.restoring}</p>;
  if (now?.kind === "setUp") return <SetUp position={now.position} />;
  if (now?.kind === "drill") return <Lazy load={preparation} show={({ Drill }) => <Drill />} />;
  return (
    <Workspace top={<Tools />} board={<AnalysisBoard />} dock={<Dock />}>
      <FileNotes />
      {!now && <EngineCard />}
      <Tabs label={show} value={tab.value} names={tabs} onChange={(name) => (tab.value = name)} />
      {tab.value === "moves" && <MovesCard />}
      {tab.value === "review" && <ReviewCard />}
      {tab.value === "explorer" && <Lazy load={preparation} show={({ ExplorerCard }) => <ExplorerCard />} />}
      {tab.value === "repertoire" && <Lazy load={preparation} show={({ RepertoireCard }) => <RepertoireCard />} />}
    </Workspace>
  );
}
