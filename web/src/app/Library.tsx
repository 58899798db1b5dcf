// The list of all that the browser keeps.

import { useEffect, useState } from "preact/hooks";
import { discardAnalysis, openAnalysis } from "../analyse/study";
import { language, t } from "../i18n";
import { nameIn, playerName } from "../i18n/names";
import { discardGame, openGame } from "../play/game";
import { backUp, restore } from "../store/backup";
import { isPersistent } from "../store/database";
import { flushDesks } from "../store/desk";
import { type Entry, type Shelf, type Shelved, list } from "../store/shelf";
import { Button } from "../ui/Button";
import { Dialog, useAttempt } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { ask } from "../ui/dialogs";
import { FileInput, Tabs } from "../ui/fields";
import { cannotOpen } from "../ui/notices";
import { offlineState } from "./offline";
import { go, page } from "./route";

const SHELVES = {
  game: { open: openGame, discard: discardGame, page: "play" },
  analysis: { open: openAnalysis, discard: discardAnalysis, page: "analyse" },
} as const;

function Description({ shelf, entry }: { shelf: Shelf; entry: Entry | undefined }) {
  const { library: texts, levels, rules, moves, newGame, app } = t.value;
  if (!entry) return <strong>{texts.unreadable}</strong>;
  const { summary, time } = entry;
  const game = summary.title ? `${app.name} ${nameIn(levels, summary.title)}` : newGame.humans.both;
  const players = summary.title.split(" – ").map((name) => playerName(t.value, name));
  const date = new Date(time).toLocaleString(language.current.value, { dateStyle: "medium", timeStyle: "short" });
  return (
    <>
      <strong>{shelf === "game" ? game : players.join(" – ") || texts.untitled}</strong>
      <span class="muted">{[nameIn(rules, summary.rule), moves.count(summary.moves), date].join(" · ")}</span>
    </>
  );
}

export function Library({ onClose }: { onClose: () => void }) {
  const texts = t.value.library;
  const [shelf, setShelf] = useState<Shelf>(page.value === "analyse" ? "analysis" : "game");
  const [lists, setLists] = useState<Record<Shelf, Shelved[]> | null>(null);
  const [isSafe, setSafe] = useState(true);
  const [failure, attempt] = useAttempt();
  const refresh = async () => {
    await flushDesks();
    setSafe(await isPersistent());
    setLists({ game: await list("game"), analysis: await list("analysis") });
  };
  useEffect(() => attempt("storage", refresh), []);
  const open = async (key: string) => {
    if (!(await SHELVES[shelf].open(key))) return;
    go(SHELVES[shelf].page);
    onClose();
  };
  const remove = async (key: string) => {
    if (!(await ask((t) => [t.library.confirmDelete, t.library.delete]))) return;
    await SHELVES[shelf].discard(key);
    await refresh();
  };
  const review = () =>
    attempt("review", async () => {
      await (await import("../survey")).reviewMyGames();
      onClose();
    });
  const actions = (
    <>
      <Button label={texts.review} onClick={review} />
      <Button icon="save" label={texts.backUp} onClick={() => attempt("save", backUp)} />
      <label class="button picks-file">
        <FileInput onFile={(file) => attempt(cannotOpen(file.name), () => restore(file))} />
        <Icon name="open" />
        {texts.restore}
      </label>
    </>
  );
  return (
    <Dialog title={texts.title} failure={failure} actions={actions} onClose={onClose}>
      <Tabs label={texts.title} value={shelf} names={texts.shelves} onChange={setShelf} />
      {lists?.[shelf].length === 0 && <p>{texts.empty}</p>}
      <ul class="entries">
        {lists?.[shelf].map(({ key, entry }) => (
          <li key={key}>
            <button type="button" class="entry" onClick={() => attempt("game", () => open(key))}>
              <Description shelf={shelf} entry={entry} />
            </button>
            <Button look="icon" icon="trash" label={texts.delete} onClick={() => attempt("save", () => remove(key))} />
          </li>
        ))}
      </ul>
      <p class="muted">
        {texts.about} {!isSafe && texts.mayBeCleared} {texts.offline[offlineState.value]}
      </p>
    </Dialog>
  );
}
