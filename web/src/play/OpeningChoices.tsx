import { useState } from "preact/hooks";
import { range } from "../board/geometry";
import { t } from "../i18n";
import type { OpeningStep } from "../rules";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { play, view } from "./game";
import { actionName } from "./messages";

function NumberChoice({ most }: { most: number }) {
  const [number, setNumber] = useState(2);
  const numbers = range(most).map((index) => index + 1);
  return (
    <div class="row bare-label">
      <Select label={t.value.opening.number} value={number} options={numbers} name={String} onChange={setNumber} />
      <Button look="primary" label={t.value.opening.nameIt} onClick={() => play(String(number))} />
    </div>
  );
}

/** The answers to a step that are not stones. */
export function OpeningChoices({ step }: { step: OpeningStep }) {
  if (step.kind === "name") return <NumberChoice most={step.most} />;
  if (!step.kind.startsWith("swap")) return null;
  const actions = step.kind === "swap" ? ["stay", "swap"] : ["stay", "swap", "other"];
  return (
    <div class="row">
      {actions.map((action) => (
        <Button key={action} label={actionName(t.value, action, view.value)} onClick={() => play(action)} />
      ))}
    </div>
  );
}
