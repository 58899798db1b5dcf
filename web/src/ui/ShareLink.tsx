import { useState } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "./Button";
import { launch } from "./notices";

export const addressOf = (hash: string): string => new URL(hash, location.href).href;

/** Opens a phone's list of apps to send a link with. Without one, it copies the link. */
export function ShareLink({ label, link, look }: { label: string; link: string; look?: "primary" }) {
  const [copied, setCopied] = useState("");
  const share = async () => {
    if (matchMedia("(pointer: coarse)").matches && (navigator as Partial<Navigator>).share) {
      await navigator.share({ url: link }).catch((error: unknown) => {
        if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
      });
    } else {
      await navigator.clipboard.writeText(link);
      setCopied(link);
    }
  };
  const text = copied === link ? t.value.files.copied : label;
  return <Button look={look} label={text} onClick={() => launch("save", share)} />;
}

export function LinkField({ label, link }: { label: string; link: string }) {
  return (
    <label class="field">
      {label}
      <input type="text" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
    </label>
  );
}
