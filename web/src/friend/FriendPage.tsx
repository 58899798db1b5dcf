import { useState } from "preact/hooks";
import { analyse } from "../analyse/study";
import { Board } from "../board/Board";
import { LookChoice } from "../board/LookChoice";
import { Dot, MoveList } from "../board/MoveList";
import { endingText } from "../board/endings";
import { sceneOf } from "../board/scene";
import { t } from "../i18n";
import { FACTS, type FriendView } from "../rules";
import { ruleInHand, showsNumbers } from "../store/settings";
import { Button } from "../ui/Button";
import { ResignButton } from "../ui/ResignButton";
import { LinkField, ShareLink, addressOf } from "../ui/ShareLink";
import { type Message, Status } from "../ui/Status";
import { Workspace } from "../ui/Workspace";
import { ask } from "../ui/dialogs";
import { Select, named } from "../ui/fields";
import { launch } from "../ui/notices";
import "./friend.css";
import { asStudy, discard, games, leave, open, play, resign, start, view } from "./games";
import { texts } from "./texts";

function messageOf({ board, side, isOutgoing }: FriendView): Message {
  const [words, { play }] = [texts.value, t.value];
  if (board.ending) {
    const { winner } = board.ending;
    const detail = `${endingText(t.value, board.ending)} ${isOutgoing ? words.sendLast : ""}`;
    if (!winner) return { title: play.draw, detail };
    return winner === side ? { title: play.youWin, detail, tone: "good" } : { title: words.friendWins, detail };
  }
  if (isOutgoing) return { title: words.sendTitle, detail: words.sendNote };
  const last = board.steps.at(-1);
  const detail = last?.at && last.color ? `${play.played(last.color, last.at)} ${words.yourMove}` : words.first;
  return { title: play.yourMove, detail };
}

async function askToDiscard(id: string): Promise<void> {
  if (await ask((t) => [t.library.confirmDelete, t.library.delete])) await discard(id);
}

function Game({ game }: { game: FriendView }) {
  const { board, side, isOutgoing, isDue, canResign } = game;
  const [labels, { rule }] = [t.value.play, board.position];
  const link = addressOf(`#friend?${game.link}`);
  return (
    <Workspace
      top={
        <div class="players">
          {(["black", "white"] as const).map((color) => (
            <div key={color} class={`player ${board.position.toMove === color && !board.ending ? "to-move" : ""}`}>
              <Dot color={color} />
              <span class="name">{color === side ? labels.you : texts.value.friend}</span>
            </div>
          ))}
        </div>
      }
      board={
        <Board
          scene={sceneOf(board, showsNumbers.current.value ? 0 : null)}
          next={isDue ? side : null}
          onPoint={play}
        />
      }
      dock={
        <>
          <Status message={messageOf(game)}>
            <div class="row">
              {isOutgoing && <ShareLink look="primary" label={texts.value.send} link={link} />}
              {board.ending && <Button label={labels.review} onClick={() => analyse(asStudy, true)} />}
            </div>
          </Status>
          <div class="tools">
            <Button look="tool" icon="history" label={texts.value.games} onClick={leave} />
            <ResignButton canResign={canResign} onResign={resign} />
          </div>
        </>
      }
    >
      {isOutgoing && <LinkField label={texts.value.link} link={link} />}
      <p class="muted">
        {t.value.rules[rule]}: {t.value.ruleNotes[rule]}
      </p>
      <MoveList steps={board.steps} />
      <LookChoice />
    </Workspace>
  );
}

function Lobby() {
  const { newGame, rules, ruleNotes, moves, library, app, play } = t.value;
  const [rule, setRule] = useState(ruleInHand.current.value);
  const [side, setSide] = useState(FACTS.usualSide);
  const stateOf = ({ board, isOutgoing }: FriendView) =>
    board.ending ? texts.value.over : isOutgoing ? texts.value.waiting : play.yourMove;
  return (
    <article class="lobby">
      <h2>{app.pages.friend}</h2>
      <p>{texts.value.about}</p>
      <div class="row">
        <Select label={newGame.rule} value={rule} {...named(rules)} onChange={setRule} />
        <Select label={newGame.board} value={side} options={FACTS.sides} name={(n) => `${n}×${n}`} onChange={setSide} />
      </div>
      <p class="muted">{ruleNotes[rule]}</p>
      <Button look="primary" label={newGame.start} onClick={() => start(rule, side)} />
      {games.value.length > 0 && <h3>{texts.value.games}</h3>}
      {games.value.map((game) => (
        <div key={game.id} class="card-head">
          <Button
            label={`${stateOf(game)} · ${rules[game.board.position.rule]} · ${moves.count(game.board.ply)}`}
            onClick={() => launch("game", () => open(game.id))}
          />
          <Button
            look="icon"
            icon="trash"
            label={library.delete}
            onClick={() => launch("save", () => askToDiscard(game.id))}
          />
        </div>
      ))}
    </article>
  );
}

export function FriendPage() {
  return view.value ? <Game game={view.value} /> : <Lobby />;
}
