import { useState } from "preact/hooks";
import { t } from "../i18n";
import { useAnswer } from "../reader/client";
import { errorOf } from "../reader/messages";
import { Button } from "../ui/Button";
import { Dialog, useAttempt } from "../ui/Dialog";
import { cannotOpen, launch } from "../ui/notices";
import { ReadersNotices } from "./FileNotes";
import { type GameFile, closeCollection, explore, openGame, openSource } from "./files";

const NOTHING = { games: [], matches: 0, odd: [], oddCount: 0 };

/** Chooses among the games of a file. */
export function GamePicker({ file }: { file: GameFile }) {
  const { files: texts, moves, explain } = t.value;
  const [player, setPlayer] = useState("");
  const [failure, attempt] = useAttempt();
  const { value: listing = NOTHING, error, isStale } = useAnswer(0, "listGames", file.handle, player);
  const open = (index: number) =>
    attempt(
      (t) => t.errors.numberedGame(index + 1),
      () => openGame(file, index).then(closeCollection),
    );
  const { contents, name, encoding } = file.source;
  const add = () => {
    closeCollection();
    launch(cannotOpen(name), () => explore(new File([contents], name), encoding));
  };
  const review = () =>
    attempt("review", async () => {
      await (await import("../survey")).reviewFile(file, player, listing.matches);
      closeCollection();
    });
  // Pasted text has no name to be listed by.
  const actions = (
    <>
      <Button label={texts.reviewAll(listing.matches)} disabled={isStale || listing.matches === 0} onClick={review} />
      {name && <Button label={texts.explore} onClick={add} />}
    </>
  );
  return (
    <Dialog
      title={texts.pickTitle}
      failure={failure ?? (error && { wording: cannotOpen(name), cause: error })}
      actions={actions}
      onClose={closeCollection}
    >
      <ReadersNotices
        file={file}
        onEncoding={(encoding) => attempt(cannotOpen(name), () => openSource({ ...file.source, encoding }))}
      />
      {listing.odd.map(({ index, fault }) => (
        <p key={index} class="note">
          {texts.oddGame(index + 1)} {fault && explain(errorOf(fault))}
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
