import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { go } from "../app/route";
import { t } from "../i18n";
import { levelName } from "../i18n/names";
import { newGame, suggestedGame, view } from "../play/game";
import type { RatingStep } from "../rules";
import { linkTo } from "../train/link";
import { Button } from "../ui/Button";
import { launch } from "../ui/notices";
import { RatingGraph } from "./RatingGraph";
import { ratingText } from "./format";
import "./progress.css";
import { ratings, refreshRatings } from "./ratings";
import { texts } from "./texts";

interface Props {
  kind: "games" | "puzzles";
  /** What to do next. */
  children: ComponentChildren;
}

function RatingCard({ kind, children }: Props) {
  const [steps, { title, none, graph, tally }] = [ratings.value[kind], texts.value[kind]];
  const count = (outcome: RatingStep["outcome"]) => steps.filter((step) => step.outcome === outcome).length;
  const last = steps.at(-1);
  return (
    <section class="card" aria-label={title}>
      <div class="card-head">
        <h2>{title}</h2>
        {last && <strong>{ratingText(last)}</strong>}
      </div>
      <p class="muted">
        {last ? `${tally(count("win"), count("loss"), count("draw"))}.` : none}{" "}
        {last?.isProvisional && texts.value.provisional}
      </p>
      <RatingGraph steps={steps} label={graph} />
      <div class="next">{children}</div>
    </section>
  );
}

function playRated(): void {
  launch("newGame", async () => {
    if (await newGame(suggestedGame())) go("play");
  });
}

export function ProgressPage() {
  useEffect(refreshRatings, []);
  const words = texts.value;
  const { suggestedLevel, openGame, due, waiting } = ratings.value;
  const isInHand = !!openGame && openGame === view.value.ratedId;
  return (
    <article>
      <div class="ratings">
        <RatingCard kind="games">
          <p>{words.suggested(levelName(t.value, suggestedLevel))}</p>
          {openGame && <p class="muted">{words.open}</p>}
          <Button
            look="primary"
            label={isInHand ? words.goOn : words.play}
            onClick={isInHand ? () => go("play") : playRated}
          />
        </RatingCard>
        <RatingCard kind="puzzles">
          {due[0] && <a href={linkTo(due[0])}>{words.due(due.length)}</a>}
          {waiting > 0 && <p class="muted">{words.waiting(waiting)}</p>}
          <Button look="primary" label={words.train} onClick={() => go("train")} />
        </RatingCard>
      </div>
      {words.about.map((text) => (
        <p key={text} class="muted">
          {text}
        </p>
      ))}
    </article>
  );
}
