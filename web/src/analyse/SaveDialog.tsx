import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { causeOf } from "../ui/notices";
import { download, linkHere } from "./files";
import { current } from "./study";

export function SaveDialog({ onClose }: { onClose: () => void }) {
  const { files: texts, errors } = t.value;
  const [cause, setCause] = useState<string | null>(null);
  const [isCopied, setCopied] = useState(false);
  const [losses] = useState(() => current().losses("game.lib"));
  const link = linkHere();
  const run = async (work: () => Promise<void>) => {
    try {
      await work();
      setCause(null);
    } catch (error) {
      setCause(causeOf(error));
    }
  };
  const save = (extension: string) => run(() => download(`amoba-${new Date().toLocaleDateString("sv")}.${extension}`));
  const copy = () =>
    run(async () => {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    });
  return (
    <Dialog title={texts.saveTitle} error={cause === null ? null : { lead: errors.save, cause }} onClose={onClose}>
      <div class="row">
        <Button look="primary" icon="save" label={texts.saveAs("SGF")} onClick={() => void save("sgf")} />
        <Button icon="save" label={texts.saveAs(".lib")} onClick={() => void save("lib")} />
      </div>
      <p class="muted">
        {texts.sgfNote} {losses.length > 0 && texts.libNote(losses)}
      </p>
      <label class="field">
        {texts.link}
        <input type="text" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <Button label={isCopied ? texts.copied : texts.copy} onClick={() => void copy()} />
    </Dialog>
  );
}
