import { t } from "../i18n";
import { Button } from "../ui/Button";
import { engineState, loadEngine } from "./client";

/** Says so while the engine is not there, and offers to try again if it has failed. */
export function EngineNote() {
  if (engineState.value === "ready") return null;
  const hasFailed = engineState.value === "failed";
  return (
    <p class="note">
      {hasFailed ? t.value.errors.engine : t.value.app.loadingEngine}
      {hasFailed && <Button label={t.value.app.tryAgain} onClick={() => void loadEngine()} />}
    </p>
  );
}
