// The editor for any position.

import { useState } from "preact/hooks";
import { Board } from "../board/Board";
import { cellOf } from "../board/geometry";
import { t } from "../i18n";
import { type Color, type Point, type Position, FACTS, Study } from "../rules";
import { Button } from "../ui/Button";
import { Workspace } from "../ui/Workspace";
import { Segments, Select, Tabs, named } from "../ui/fields";
import { launch } from "../ui/notices";
import { activity, adopt, edit, endActivity, turn, view } from "./study";

function resized(position: Position, side: number): Position {
  const size = { width: side, height: side };
  const stones = position.stones.filter(({ at }) => cellOf(at, size).column < side && cellOf(at, size).row >= 0);
  return { ...position, ...size, stones };
}

function looks({ width, height, toMove, stones }: Position): string {
  return [width, height, toMove, ...stones.map(({ at, color }) => at + color).sort()].join();
}

/** The game stays if its stones do. */
function finish(position: Position): void {
  const before = view.value.board.position;
  if (looks(position) !== looks(before)) launch("move", async () => adopt(Study.fromPosition(position)));
  else if (position.rule !== before.rule) edit((study) => study.setRule(position.rule));
  else endActivity();
}

export function SetUp({ position }: { position: Position }) {
  const { setUp: texts, colors, rules, newGame, app } = t.value;
  const [color, setColor] = useState<Color>("black");
  const set = (part: Partial<Position>) => (activity.value = { kind: "setUp", position: { ...position, ...part } });
  const toggle = (at: Point) => {
    const others = position.stones.filter((stone) => stone.at !== at);
    set({ stones: others.length < position.stones.length ? others : [...others, { at, color }] });
  };
  return (
    <Workspace
      top={<Tabs label={texts.stone} value={color} names={texts.stones} onChange={setColor} />}
      board={<Board scene={{ ...position, marks: [], turn: turn.value }} next={color} isEditor onPoint={toggle} />}
      dock={
        <section class="card">
          <Segments
            label={texts.toMove}
            value={position.toMove}
            {...named(colors)}
            onChange={(toMove) => set({ toMove })}
          />
          <div class="row">
            <Button look="primary" label={app.done} onClick={() => finish(position)} />
            <Button label={texts.clear} onClick={() => set({ stones: [] })} />
            <Button label={app.cancel} onClick={endActivity} />
          </div>
        </section>
      }
    >
      <section class="card">
        <h2>{texts.title}</h2>
        <p class="muted">{texts.about}</p>
        <div class="row">
          <Select label={newGame.rule} value={position.rule} {...named(rules)} onChange={(rule) => set({ rule })} />
          <Select
            label={newGame.board}
            value={position.width}
            options={FACTS.sides}
            name={(side) => `${side}×${side === position.width ? position.height : side}`}
            onChange={(side) => set(resized(position, side))}
          />
        </div>
      </section>
    </Workspace>
  );
}
