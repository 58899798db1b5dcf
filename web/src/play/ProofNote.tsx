import { t } from "../i18n";
import type { ShippedProof } from "../rules";
import { Button } from "../ui/Button";
import { fetchFile, states } from "./shipped";

/** Says so while Oracle waits for its proof. It never plays on without it. */
export function ProofNote({ name }: { name: ShippedProof }) {
  const { play, app } = t.value;
  const state = states.value[name];
  if (state instanceof Uint8Array) return null;
  return (
    <p class="note" role={state === "failed" ? "alert" : undefined}>
      {state === "failed" ? play.noProof : play.loadingProof}
      {state === "failed" && <Button label={app.tryAgain} onClick={() => fetchFile(name)} />}
    </p>
  );
}
