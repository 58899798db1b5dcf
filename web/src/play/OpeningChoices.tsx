import { useState } from "preact/hooks";
import { t } from "../i18n";
import type { Action, OpeningView } from "../rules";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { play, view } from "./game";
import { actionName } from "./messages";

function NumberChoice({ numbers }: { numbers: Action[] }) {
  const [number, setNumber] = useState("2");
  return (
    <div class="row bare-label">
      <Select label={t.value.opening.number} value={number} options={numbers} name={String} onChange={setNumber} />
      <Button look="primary" label={t.value.opening.nameIt} onClick={() => play(number)} />
    </div>
  );
}

/** The answers to a step that are not stones. */
export function OpeningChoices({ step, answers }: OpeningView) {
  if (step.kind === "name") return <NumberChoice numbers={answers} />;
  if (answers.length === 0) return null;
  return (
    <div class="row">
      {answers.map((action) => (
        <Button key={action} label={actionName(t.value, action, view.value)} onClick={() => play(action)} />
      ))}
    </div>
  );
}
