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
  const { app, play } = t.value;
  const detail = result ? app.speed(...result) : play.thinking;
  return (
    <article>
      <Status message={{ title: app.pages.bench, detail, tone: result ? undefined : "busy" }}>
        <EngineNote />
      </Status>
    </article>
  );
}
