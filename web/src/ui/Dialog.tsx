import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n";
import { Button } from "./Button";
import { type Failure, FailureText } from "./NoticeList";
import { type Question, dialogs } from "./dialogs";
import { type Wording, asError, moveOn } from "./notices";

interface Props {
  title: string;
  /** Why what was last tried in it has failed. A notice would lie behind it. */
  failure?: Failure | null;
  /** Like the failure, they stay in sight however far the rest is scrolled. */
  actions?: ComponentChildren;
  onClose: () => void;
  children?: ComponentChildren;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, failure, actions, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    if (!element) return;
    element.showModal();
    dialogs.value = [...dialogs.peek(), element];
    return () => {
      // Closing it gives the focus back.
      element.close();
      dialogs.value = dialogs.peek().filter((other) => other !== element);
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <div class="dialog-head">
        <h2 id={id}>{title}</h2>
        <Button icon="close" look="icon" label={t.value.app.close} onClick={onClose} />
      </div>
      {failure && (
        <div class="notice error" role="alert">
          <FailureText {...failure} />
        </div>
      )}
      {children && <div class="dialog-body">{children}</div>}
      {actions && <div class="row">{actions}</div>}
    </dialog>
  );
}

/** A dialog's last failure, and what tries something in it. */
export function useAttempt(): [Failure | null, (wording: Wording, work: () => unknown) => void] {
  const [failure, setFailure] = useState<Failure | null>(null);
  const attempt = async (wording: Wording, work: () => unknown) => {
    moveOn();
    setFailure(null);
    try {
      await work();
    } catch (error) {
      setFailure({ wording, cause: asError(error) });
    }
  };
  return [failure, (wording, work) => void attempt(wording, work)];
}

export function QuestionDialog({ wording, answer }: Question) {
  const [title, yes] = wording(t.value);
  const actions = (
    <>
      <Button label={t.value.app.cancel} onClick={() => answer(false)} />
      <Button look="primary" label={yes} onClick={() => answer(true)} />
    </>
  );
  return <Dialog title={title} actions={actions} onClose={() => answer(false)} />;
}
