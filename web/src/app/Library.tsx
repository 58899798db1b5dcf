// The list of all that the browser keeps.

import { useEffect, useState } from "preact/hooks";
import { discardAnalysis, openAnalysis } from "../analyse/study";
import { t } from "../i18n";
import { discardGame, listGames, lostWith, openGame } from "../play/game";
import { backUp, restore } from "../store/backup";
import { isPersistent } from "../store/database";
import { flushDesks } from "../store/desk";
import { type Shelf, type Shelved, list } from "../store/shelf";
import { Button } from "../ui/Button";
import { Dialog, useAttempt } from "../ui/Dialog";
import { ask } from "../ui/dialogs";
import { FileButton, Tabs } from "../ui/fields";
import { cannotOpen } from "../ui/notices";
import { describeEntry, matches } from "./entries";
import { offlineState } from "./offline";
import { go, page } from "./route";

const SHELVES = {
  game: { open: openGame, discard: discardGame, page: "play" },
  analysis: { open: openAnalysis, discard: discardAnalysis, page: "analyse" },
} as const;

export function Library({ onClose }: { onClose: () => void }) {
  const texts = t.value.library;
  const [shelf, setShelf] = useState<Shelf>(page.value === "analyse" ? "analysis" : "game");
  const [lists, setLists] = useState<Record<Shelf, Shelved[]> | null>(null);
  const [search, setSearch] = useState("");
  const [isSafe, setSafe] = useState(true);
  const [failure, attempt] = useAttempt();
  const refresh = async () => {
    await flushDesks();
    setSafe(await isPersistent());
    setLists({ game: await listGames(), analysis: await list("analysis") });
  };
  useEffect(() => attempt("storage", refresh), []);
  const open = async (key: string) => {
    if (!(await SHELVES[shelf].open(key))) return;
    go(SHELVES[shelf].page);
    onClose();
  };
  const remove = async (key: string) => {
    // Only a rated game makes the question wait for the storage.
    const isRated = lists?.[shelf].some((it) => it.key === key && it.entry?.summary.game?.isRated);
    const question = isRated && (await lostWith(key)) ? "confirmDeleteRated" : "confirmDelete";
    if (!(await ask((t) => [t.library[question], t.library.delete]))) return;
    await SHELVES[shelf].discard(key);
    await refresh();
  };
  const review = () =>
    attempt("review", async () => {
      await (await import("../survey")).reviewMyGames();
      onClose();
    });
  const all = (lists?.[shelf] ?? []).map(({ key, entry }) => ({ key, ...describeEntry(t.value, shelf, entry) }));
  const found = all.filter((description) => matches(description, search));
  const actions = (
    <>
      <Button label={texts.review} onClick={review} />
      <Button icon="save" label={texts.backUp} onClick={() => attempt("save", backUp)} />
      <FileButton label={texts.restore} onFile={(file) => attempt(cannotOpen(file.name), () => restore(file))} />
    </>
  );
  return (
    <Dialog title={texts.title} failure={failure} actions={actions} onClose={onClose}>
      <Tabs label={texts.title} value={shelf} names={texts.shelves} onChange={setShelf} />
      {lists?.[shelf].length === 0 && <p>{texts.empty}</p>}
      {all.length > 0 && (
        <input
          type="search"
          aria-label={texts.search}
          placeholder={texts.searchFor[shelf]}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      {all.length > 0 && found.length === 0 && <p>{texts.noMatch}</p>}
      <ul class="entries">
        {found.map(({ key, title, facts }) => (
          <li key={key}>
            <button type="button" class="entry" onClick={() => attempt("game", () => open(key))}>
              <strong>{title}</strong>
              <span class="muted">{facts.join(" · ")}</span>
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
