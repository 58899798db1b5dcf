import { useState } from "preact/hooks";
import { t } from "../i18n";
import { resultSign } from "../i18n/names";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Select, TextField } from "../ui/fields";
import { change, view } from "./study";

const RESULTS = [null, "black", "white", "draw"] as const;

/** Edits the players, the event and the result. */
export function DetailsDialog({ onClose }: { onClose: () => void }) {
  const { details: texts, app } = t.value;
  const [details, setDetails] = useState(view.peek().details);
  const done = () => {
    change((study) => study.setDetails(details));
    onClose();
  };
  return (
    <Dialog title={texts.title} actions={<Button look="primary" label={app.done} onClick={done} />} onClose={onClose}>
      {(["black", "white", "event", "date"] as const).map((name) => (
        <TextField
          key={name}
          label={texts[name]}
          value={details[name]}
          onChange={(text) => setDetails({ ...details, [name]: text })}
        />
      ))}
      <Select
        label={texts.result}
        value={details.result}
        options={RESULTS}
        name={(result) => resultSign(result) || texts.noResult}
        onChange={(result) => setDetails({ ...details, result })}
      />
    </Dialog>
  );
}
