import { t } from "../i18n";
import type { AttemptView } from "../rules";
import { Attempt } from "../train/Attempt";
import { messageOf } from "../train/messages";
import { Button } from "../ui/Button";
import { change, closePuzzles } from "./puzzles";
import { texts } from "./texts";

export function OwnPuzzles({ attempt }: { attempt: AttemptView }) {
  const top = (
    <div class="card-head">
      <h2>
        {texts.value.puzzles} <span class="muted">{attempt.total.join("/")}</span>
      </h2>
      <Button label={texts.value.back} onClick={closePuzzles} />
    </div>
  );
  const goOn = () => change((trainer) => trainer.goOn());
  return (
    <Attempt attempt={attempt} message={messageOf(t.value, attempt)} change={change} onNext={goOn} top={top}>
      <p class="muted">{`${t.value.rules[attempt.puzzle.rule]}. ${texts.value.aboutPuzzles}`}</p>
    </Attempt>
  );
}
