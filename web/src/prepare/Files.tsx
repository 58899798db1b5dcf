// The list of the explorer's files.

import type { SourceView } from "../../wasm/files";
import { takeFile } from "../analyse/files";
import { t } from "../i18n";
import { Button } from "../ui/Button";
import { FileButton } from "../ui/fields";
import { cannotOpen, launch } from "../ui/notices";
import { call } from "../reader/client";
import { type Fault, errorOf } from "../reader/messages";
import { addFile, changing, reading, words } from "./state";

const SHIPPED = Object.entries(
  import.meta.glob<string>("../../../books/*.db", { query: "?url", import: "default", eager: true }),
).map(([path, url]) => ({ name: path.slice(path.lastIndexOf("/") + 1), url }));

async function addShipped(name: string, url: string): Promise<void> {
  const response = await fetch(url);
  if (!response.ok) throw new TypeError(`HTTP ${response.status}`);
  await addFile(new File([await response.blob()], name));
}

export function Files({ files, faults }: { files: SourceView[]; faults: [string, Fault][] }) {
  const texts = words.value.files;
  const names = new Set([...files.map(({ name }) => name), ...faults.map(([name]) => name)]);
  const about = (name: string) => {
    const [file, fault] = [files.find((it) => it.name === name), new Map(faults).get(name)];
    const size = file && (file.isBook ? texts.book : texts.games(file.games, file.odd));
    const trouble = fault && `${file ? texts.notKept : texts.unreadable} ${t.value.explain(errorOf(fault))}`;
    return [size, trouble].filter(Boolean).join(". ");
  };
  return (
    <>
      <ul class="entries" aria-label={texts.title}>
        {[...names].map((name) => (
          <li key={name}>
            <p class="entry">
              <strong>{name}</strong> <span class="muted">{about(name)}</span>
            </p>
            <Button
              look="icon"
              icon="close"
              label={texts.remove(name)}
              onClick={() => launch("save", () => changing(call("remove", name)))}
            />
          </li>
        ))}
      </ul>
      <div class="row small">
        <FileButton label={texts.add} onFile={(file) => takeFile(file, addFile)} />
        {SHIPPED.filter(({ name }) => !names.has(name) && !reading.value.includes(name)).map(({ name, url }) => (
          <Button
            key={name}
            icon="learn"
            label={texts.shipped(name)}
            onClick={() => launch(cannotOpen(name), () => addShipped(name, url))}
          />
        ))}
      </div>
    </>
  );
}
