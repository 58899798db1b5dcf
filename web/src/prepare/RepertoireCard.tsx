import { useEffect, useState } from "preact/hooks";
import type { Change, Departure, OpeningRule } from "../../wasm/files";
import { takeFile } from "../analyse/files";
import { activity, current, goToStones, tabMarks, view } from "../analyse/study";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { FailureText } from "../ui/NoticeList";
import { showBoard } from "../ui/Workspace";
import { ask } from "../ui/dialogs";
import { download } from "../ui/download";
import { FileButton, Select, Tabs, TextField, keysOf } from "../ui/fields";
import { launch, tell } from "../ui/notices";
import { call, useAnswer } from "../reader/client";
import { errorOf } from "../reader/messages";
import { changing, edition, isBoardBlank, ownColor, player, turnTo, words } from "./state";

function apply(change: Change): void {
  const [{ position }, color] = [view.value.board, ownColor.current.value];
  launch("save", async () => {
    const { remove, confirmRemove } = words.value.repertoire;
    if (change.kind === "remove" && !(await ask(() => [confirmRemove(change.at), remove(change.at)]))) return;
    const moves = await changing(call("change", change, position, color));
    tell(() => words.value.repertoire[change.kind === "remove" ? "removed" : "added"](moves));
  });
}

async function take(file: File): Promise<void> {
  const board = await changing(call("take", file));
  if (isBoardBlank()) await turnTo(board);
  tell((t) => words.value.repertoire.taken(`${t.rules[board.rule]}, ${board.width}×${board.height}`));
}

function Parting({ departure }: { departure: Departure }) {
  const texts = words.value.repertoire;
  if (departure.kind === "neverIn") return null;
  const { kind, number } = departure;
  const show = () => {
    goToStones(kind === "own" ? number - 1 : number);
    showBoard();
  };
  return (
    <p class="note">
      {kind === "followed" && texts.followed(number)}
      {kind === "own" && texts.youLeft(number, departure.played, departure.expected)}
      {kind === "opponent" && texts.theyLeft(number, departure.played)}
      {kind !== "followed" && <Button label={texts.show} onClick={show} />}
    </p>
  );
}

function More() {
  const texts = words.value.repertoire;
  const files = useAnswer(edition.value, "list").value?.files ?? [];
  const [opening, setOpening] = useState<OpeningRule | null>(null);
  const save = async () => download("amoba-repertoire", "json", await call("write", view.value.board.position));
  return (
    <div class="stack">
      <p class="muted">{texts.sourcesNote}</p>
      <div class="row small">
        <Button label={texts.fromTree} onClick={() => apply({ kind: "tree", sgf: current().sgf() })} />
      </div>
      {files.some((it) => it.isBook) && (
        <div class="stack">
          <Select
            label={t.value.newGame.opening}
            value={opening}
            options={[null, ...keysOf(t.value.openings)]}
            name={(rule) => (rule ? t.value.openings[rule] : t.value.newGame.noOpening)}
            onChange={setOpening}
          />
          <Button label={texts.fromBook} onClick={() => apply({ kind: "book", opening })} />
        </div>
      )}
      {files.some((it) => !it.isBook) && (
        <div class="stack">
          <TextField
            label={words.value.explorer.player}
            value={player.value}
            onChange={(name) => (player.value = name)}
          />
          <Button
            label={texts.fromGames}
            disabled={player.value.trim() === ""}
            onClick={() => apply({ kind: "games", player: player.value })}
          />
        </div>
      )}
      <div class="row small">
        <Button icon="save" label={texts.save} onClick={() => launch("save", save)} />
        <FileButton label={texts.open} onFile={(file) => takeFile(file, take)} />
      </div>
    </div>
  );
}

export function RepertoireCard() {
  const texts = words.value.repertoire;
  const [{ position }, color] = [view.value.board, ownColor.current.value];
  const { value, error, isStale } = useAnswer(edition.value, "view", position, current().lineSgf(), color);
  const [showsMore, setShowsMore] = useState(false);
  const moves = value && !isStale && position.toMove === color ? value.moves : [];
  useEffect(() => {
    tabMarks.value = moves.map((at) => ({ at, kind: "own" }));
    return () => void (tabMarks.value = []);
  }, [moves.join()]);
  const drill = () => {
    activity.value = { kind: "drill" };
    showBoard();
  };
  return (
    <section class="card prepare" aria-label={t.value.analyse.tabs.repertoire}>
      <Tabs label={texts.color} value={color} names={texts.colors} onChange={ownColor.set} />
      {error && <FailureText wording="save" cause={error} />}
      {value?.fault && <FailureText wording={() => texts.unreadable} cause={errorOf(value.fault)} />}
      <p role="status" class="muted">
        {value && (value.cards > 0 ? texts.size(t.value.rules[position.rule], value.cards, value.due) : texts.about)}
      </p>
      <div class="row small">
        <Button
          icon="plus"
          label={texts.addLine}
          disabled={!position.stones.some((it) => it.color === color)}
          onClick={() => apply({ kind: "line" })}
        />
        <Button
          look="primary"
          icon="train"
          label={value?.cards && !value.due ? texts.drillAll : texts.drill}
          disabled={!value?.cards}
          onClick={drill}
        />
      </div>
      {value && <Parting departure={value.departure} />}
      {moves.length > 0 && (
        <div class="row small">
          {moves.map((at) => (
            <Button key={at} icon="trash" label={texts.remove(at)} onClick={() => apply({ kind: "remove", at })} />
          ))}
        </div>
      )}
      <details onToggle={(event) => setShowsMore(event.currentTarget.open)}>
        <summary>{texts.more}</summary>
        {showsMore && <More />}
      </details>
    </section>
  );
}
