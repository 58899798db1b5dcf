import { t } from "../i18n";
import type { StepView } from "../rules";
import { showsNumbers } from "../store/settings";
import { Switch } from "../ui/fields";
import { useScrolledTo } from "../ui/useScrolledTo";

/** A stone in a line of text. */
export function Dot({ color }: { color: StepView["color"] }) {
  return color && <span class={`dot ${color}`} role="img" aria-label={t.value.colors[color]} />;
}

export function MoveName({ step }: { step: StepView }) {
  if (!step.color) return <>{step.isEndMark ? t.value.moves.end : t.value.moves.setUp}</>;
  return (
    <>
      <span class="number">{step.number}.</span> <Dot color={step.color} /> {step.at ?? t.value.moves.pass}
    </>
  );
}

export function NumbersSwitch() {
  return <Switch label={t.value.moves.numbers} value={showsNumbers.current.value} onChange={showsNumbers.set} />;
}

export function MoveList({ steps }: { steps: StepView[] }) {
  const list = useScrolledTo(steps.length);
  return (
    <section class="card grow">
      <div class="card-head">
        <h2>{t.value.moves.title}</h2>
        <NumbersSwitch />
      </div>
      {steps.length === 0 && <p class="muted">{t.value.moves.none}</p>}
      <ol ref={list} class="moves" aria-label={t.value.moves.title} tabIndex={steps.length > 0 ? 0 : undefined}>
        {steps.map((step, index) => (
          <li key={index} class="move" aria-current={index === steps.length - 1}>
            <MoveName step={step} />
          </li>
        ))}
      </ol>
    </section>
  );
}
