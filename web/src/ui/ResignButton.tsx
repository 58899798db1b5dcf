import { t } from "../i18n";
import { Button } from "./Button";
import { ask } from "./dialogs";

export function ResignButton({ canResign, onResign }: { canResign: boolean; onResign: () => void }) {
  const askFirst = async () => (await ask((t) => [t.play.confirmResign, t.play.resignYes])) && onResign();
  return (
    <Button look="tool" icon="flag" label={t.value.play.resign} disabled={!canResign} onClick={() => void askFirst()} />
  );
}
