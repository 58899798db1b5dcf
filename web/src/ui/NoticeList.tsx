import { t } from "../i18n";
import { Button } from "./Button";
import { dismiss, notices } from "./notices";

export function NoticeList() {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) =>
        notice.cause === undefined ? (
          <div key={notice} class="notice brief">
            {notice.wording(t.value)}
          </div>
        ) : (
          <div key={notice} class="notice error" role="alert">
            <p>
              <strong>{notice.wording(t.value)}</strong> <span lang="en">{notice.cause}</span>
            </p>
            <Button icon="close" look="icon" label={t.value.app.close} onClick={() => dismiss(notice)} />
          </div>
        ),
      )}
    </div>
  );
}
