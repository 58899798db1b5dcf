import { t } from "../i18n";
import { Button } from "./Button";
import { type Wording, notices, resolve, worded } from "./notices";

const LONGEST_CAUSE = 400;

export interface Failure {
  wording: Wording;
  cause: Error;
}

export function FailureText({ wording, cause }: Failure) {
  return (
    <p>
      <strong>{worded(wording, t.value)}</strong> {t.value.explain(cause).slice(0, LONGEST_CAUSE)}
    </p>
  );
}

export function NoticeList() {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map(({ topic, wording, cause }) =>
        cause ? (
          <div key={topic} class="notice error" role="alert">
            <FailureText wording={wording} cause={cause} />
            <Button icon="close" look="icon" label={t.value.app.close} onClick={() => resolve(topic)} />
          </div>
        ) : (
          <div key={topic} class="notice brief">
            {worded(wording, t.value)}
          </div>
        ),
      )}
    </div>
  );
}
