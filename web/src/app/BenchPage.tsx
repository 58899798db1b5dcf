import { useEffect, useState } from "preact/hooks";
import { EngineNote } from "../engine/EngineNote";
import { think } from "../engine/client";
import { t } from "../i18n";
import { Status } from "../ui/Status";

/** The engine's `bench`. */
export function BenchPage() {
  const [result, setResult] = useState<[nodes: number, speed: number] | null>(null);
  useEffect(
    () =>
      think({ kind: "bench" }, "speed", {
        onFound: ({ nodes, seconds }) => setResult([nodes, Math.round(nodes / seconds)]),
      }),
    [],
  );
  const title = t.value.app.pages.bench;
  return (
    <article>
      <Status
        message={
          result === null
            ? { title, detail: t.value.play.thinking, tone: "busy" }
            : { title, detail: t.value.app.speed(...result) }
        }
      >
        <EngineNote />
      </Status>
    </article>
  );
}
