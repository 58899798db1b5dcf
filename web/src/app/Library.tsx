// The list of all that the browser keeps.

import { useState } from "preact/hooks";
import { openAnalysis } from "../analyse/study";
import { language, t } from "../i18n";
import { openGame } from "../play/game";
import { type Shelf, type Shelved, discard, list } from "../store/shelf";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Segments, keysOf } from "../ui/fields";
import { causeOf } from "../ui/notices";
import { go, page } from "./route";

/** A stored name need not be one of today's. */
const nameIn = (names: Record<string, string>, key: string): string => new Map(Object.entries(names)).get(key) ?? key;

function Description({ shelf, entry: { summary, time } }: { shelf: Shelf; entry: Shelved }) {
  const { library: texts, levels, rules, moves, newGame } = t.value;
  if (!summary) return <strong>{texts.unreadable}</strong>;
  const game = summary.title ? `Amoba ${nameIn(levels, summary.title)}` : newGame.humans.both;
  const date = new Date(time).toLocaleString(language.current.value, { dateStyle: "medium", timeStyle: "short" });
  return (
    <>
      <strong>{shelf === "game" ? game : summary.title || texts.untitled}</strong>
      <span class="muted">{[nameIn(rules, summary.rule), moves.count(summary.moves), date].join(" · ")}</span>
    </>
  );
}

export function Library({ onClose }: { onClose: () => void }) {
  const { library: texts, errors } = t.value;
  const [shelf, setShelf] = useState<Shelf>(page.value === "analyse" ? "analysis" : "game");
  const [, setDiscarded] = useState("");
  const [cause, setCause] = useState<string | null>(null);
  const entries = list(shelf);
  const open = (key: string) => {
    try {
      if (shelf === "game") openGame(key);
      else openAnalysis(key);
      go(shelf === "game" ? "play" : "analyse");
      onClose();
    } catch (error) {
      setCause(causeOf(error));
    }
  };
  const remove = (key: string) => {
    if (!confirm(texts.confirmDelete)) return;
    discard(key);
    setDiscarded(key);
  };
  return (
    <Dialog title={texts.title} error={cause === null ? null : { lead: errors.game, cause }} onClose={onClose}>
      <div class="bare-legend">
        <Segments
          label={texts.title}
          value={shelf}
          options={keysOf(texts.shelves)}
          name={(name) => texts.shelves[name]}
          onChange={setShelf}
        />
      </div>
      <p class="muted">{entries.length > 0 ? texts.about : texts.empty}</p>
      <ul class="entries">
        {entries.map((entry) => (
          <li key={entry.key}>
            <button type="button" class="entry" onClick={() => open(entry.key)}>
              <Description shelf={shelf} entry={entry} />
            </button>
            <Button look="icon" icon="trash" label={texts.delete} onClick={() => remove(entry.key)} />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
