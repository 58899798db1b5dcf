import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Study } from "../rules";
import { Dialog } from "../ui/Dialog";
import { causeOf } from "../ui/notices";
import { closeCollection, show } from "./files";
import type { Collection } from "./formats";

/** Chooses among the games of a file. */
export function GamePicker({ games }: { games: Collection }) {
  const { files: texts, errors, moves } = t.value;
  const [player, setPlayer] = useState("");
  const [cause, setCause] = useState<string | null>(null);
  const listing = games.list(player);
  const open = (index: number) => {
    try {
      show(Study.fromSgf(games.sgf(index)));
      closeCollection();
    } catch (error) {
      setCause(causeOf(error));
    }
  };
  return (
    <Dialog
      title={texts.pickTitle}
      error={cause === null ? null : { lead: errors.game, cause }}
      onClose={closeCollection}
    >
      <label class="field">
        {texts.player}
        <input type="search" value={player} onInput={(event) => setPlayer(event.currentTarget.value)} />
      </label>
      <p class="muted">{texts.shown(listing.games.length, listing.matches)}</p>
      <ul class="entries">
        {listing.games.map((game) => (
          <li key={game.index}>
            <button type="button" class="entry" onClick={() => open(game.index)}>
              <strong>
                {game.index + 1}. {game.names.filter(Boolean).join(" – ")}
              </strong>
              <span class="muted">{[moves.count(game.moves), game.event.trim()].filter(Boolean).join(" · ")}</span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
