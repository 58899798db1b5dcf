import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { causeOf } from "../ui/notices";
import { openFile, openText } from "./files";

export function OpenDialog({ onClose }: { onClose: () => void }) {
  const { files: texts, errors } = t.value;
  const [text, setText] = useState("");
  const [error, setError] = useState<{ lead: string; cause: string } | null>(null);
  const open = async (lead: string, work: () => Promise<void>) => {
    try {
      await work();
      onClose();
    } catch (error) {
      setError({ lead, cause: causeOf(error) });
    }
  };
  const pick = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    // The same file may be picked again once it is mended.
    input.value = "";
    if (file) void open(errors.file(file.name), () => openFile(file));
  };
  return (
    <Dialog title={texts.openTitle} error={error} onClose={onClose}>
      <label class="drop-zone">
        <input type="file" onChange={(event) => pick(event.currentTarget)} />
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
      <Button
        look="primary"
        label={texts.open}
        disabled={text.trim() === ""}
        onClick={() => void open(errors.text, () => openText(text))}
      />
    </Dialog>
  );
}
