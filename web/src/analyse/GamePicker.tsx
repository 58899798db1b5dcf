import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Dialog, useAttempt } from "../ui/Dialog";
import { cannotOpen } from "../ui/notices";
import { ReadersNotices } from "./FileNotes";
import { type GameFile, closeCollection, openGame, openSource } from "./files";

/** Chooses among the games of a file. */
export function GamePicker({ file }: { file: GameFile }) {
  const { files: texts, moves, explain } = t.value;
  const [player, setPlayer] = useState("");
  const [failure, attempt] = useAttempt();
  const listing = file.games.list(player);
  const open = (index: number) =>
    attempt(
      (t) => t.errors.numberedGame(index + 1),
      () => openGame(file, index).then(closeCollection),
    );
  const damageOf = (index: number) => {
    try {
      file.games.sgf(index);
      return "";
    } catch (error) {
      return explain(error as Error);
    }
  };
  return (
    <Dialog title={texts.pickTitle} failure={failure} onClose={closeCollection}>
      <ReadersNotices
        notices={file.games.notices()}
        chosen={file.source.encoding}
        onEncoding={(encoding) => attempt(cannotOpen(file.source.name), () => openSource({ ...file.source, encoding }))}
      />
      {listing.odd.map((index) => (
        <p key={index} class="note">
          {texts.oddGame(index + 1)} {damageOf(index)}
        </p>
      ))}
      {listing.oddCount > listing.odd.length && <p class="note">{texts.oddGames(listing.oddCount)}</p>}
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
              <span class="muted">
                {[game.isOdd ? t.value.library.unreadable : moves.count(game.moves), game.event.trim()]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
