import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "./Button";

interface Props {
  title: string;
  /** Why what was last tried in it has failed. A notice would lie behind it. */
  error?: { lead: string; cause: string } | null;
  onClose: () => void;
  children: ComponentChildren;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, error, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <div class="dialog-head">
        <h2 id={id}>{title}</h2>
        <Button icon="close" look="icon" label={t.value.app.close} onClick={onClose} />
      </div>
      {error && (
        <p class="notice error" role="alert">
          <span>
            <strong>{error.lead}</strong> <span lang="en">{error.cause}</span>
          </span>
        </p>
      )}
      {children}
    </dialog>
  );
}
