import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Dialog, useAttempt } from "../ui/Dialog";
import { FileInput } from "../ui/fields";
import { cannotOpen } from "../ui/notices";
import { openFile, openText } from "./files";

export function OpenDialog({ onClose }: { onClose: () => void }) {
  const texts = t.value.files;
  const [text, setText] = useState("");
  const [failure, attempt] = useAttempt();
  const pick = (file: File) => attempt(cannotOpen(file.name), () => openFile(file).then(onClose));
  const read = () => attempt("text", () => openText(text).then(onClose));
  const actions = <Button look="primary" label={texts.open} disabled={text.trim() === ""} onClick={read} />;
  return (
    <Dialog title={texts.openTitle} failure={failure} actions={actions} onClose={onClose}>
      <label class="drop-zone picks-file">
        <FileInput onFile={pick} />
        <strong>{texts.choose}</strong>
        <span class="muted">{texts.formats}</span>
      </label>
      <label class="field">
        {texts.paste}
        <textarea
          rows={4}
          placeholder="h8 i9 j10"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
    </Dialog>
  );
}
