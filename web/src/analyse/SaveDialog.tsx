import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Dialog, useAttempt } from "../ui/Dialog";
import { LinkField } from "../ui/ShareLink";
import { linkHere, saveAs, savePicture } from "./files";
import { current } from "./study";

export function SaveDialog({ onClose }: { onClose: () => void }) {
  const texts = t.value.files;
  const [failure, attempt] = useAttempt();
  const [isCopied, setCopied] = useState(false);
  const [losses] = useState(() => current().losses("game.lib"));
  const link = linkHere();
  const save = (extension: string) => attempt("save", () => saveAs(extension));
  const copy = async () => {
    await navigator.clipboard.writeText(link);
    setCopied(true);
  };
  return (
    <Dialog title={texts.saveTitle} failure={failure} onClose={onClose}>
      <div class="row">
        <Button look="primary" icon="save" label={texts.saveAs("SGF")} onClick={() => save("sgf")} />
        <Button icon="save" label={texts.saveAs(".lib")} onClick={() => save("lib")} />
      </div>
      <p class="muted">
        {texts.sgfNote} {losses.length > 0 && texts.libNote(losses)}
      </p>
      <div class="row">
        {(["png", "svg"] as const).map((kind) => (
          <Button
            key={kind}
            icon="save"
            label={texts.picture(kind.toUpperCase())}
            onClick={() => attempt("save", () => savePicture(kind))}
          />
        ))}
      </div>
      <LinkField label={texts.link} link={link} />
      <Button label={isCopied ? texts.copied : texts.copy} onClick={() => attempt("save", copy)} />
    </Dialog>
  );
}
