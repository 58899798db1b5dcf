// What was guessed or passed over in a file, each with the means to overrule it.

import { t } from "../i18n";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { cannotOpen, launch } from "../ui/notices";
import { RuleChoice } from "./RuleChoice";
import { type Reading, origin, reopenAs } from "./files";
import { generation, view } from "./study";

export function ReadersNotices({ file, onEncoding }: { file: Reading; onEncoding: (encoding: string) => void }) {
  const { source, notices, encodings } = file;
  const texts = t.value.files;
  const encoding = source.encoding ?? notices.find((notice) => notice.encoding)?.encoding;
  return (
    <>
      {notices.length > 0 && <p>{notices.map(texts.notice).join(" ")}</p>}
      {encoding && (
        <Select
          label={texts.encoding}
          value={encoding}
          options={[...new Set([...encodings, encoding])]}
          name={texts.encodingName}
          onChange={onEncoding}
        />
      )}
    </>
  );
}

export function FileNotes() {
  const { files: texts, rules, app } = t.value;
  const file = origin.value;
  if (file?.generation !== generation.value) return null;
  const { rule } = view.value.board.position;
  const isGuessed = file.guessedRule === rule;
  if (!isGuessed && file.notices.length === 0 && !file.source.encoding) return null;
  return (
    <section class="card file-notes" aria-label={texts.notes} aria-live="polite">
      <Button look="icon" icon="close" label={app.understood} onClick={() => (origin.value = null)} />
      {isGuessed && <p>{texts.guessedRule(rules[rule])}</p>}
      {isGuessed && <RuleChoice label={texts.readAs} />}
      <ReadersNotices
        file={file}
        onEncoding={(encoding) => launch(cannotOpen(file.source.name), () => reopenAs(file, encoding))}
      />
    </section>
  );
}
