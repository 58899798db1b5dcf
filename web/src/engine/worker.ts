// Runs the engine's jobs, one at a time.

import { type Finding, Thinker, initSync } from "../../wasm/worker";
import { HEARTBEAT_MILLIS, type Reply, type Request } from "./messages";

const POLL_MILLIS = 40;

let thinker: Thinker | undefined;
let current = { ticket: "", isStopped: false, nextPoll: 0, nextHeartbeat: 0 };

const reply = (message: Reply): void => postMessage(message);

/**
 * A busy worker gets no messages, and a static host cannot allow shared memory. But the page can
 * revoke a blob's URL, and a worker may read one synchronously.
 */
function isRevoked(ticket: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}

const host = {
  saysStop(): boolean {
    const now = performance.now();
    if (!current.isStopped && now >= current.nextPoll) {
      current.isStopped = isRevoked(current.ticket);
      current.nextPoll = performance.now() + POLL_MILLIS;
    }
    if (now >= current.nextHeartbeat) {
      current.nextHeartbeat = now + HEARTBEAT_MILLIS;
      reply({ kind: "alive", ticket: current.ticket });
    }
    return current.isStopped;
  },
  panicked(cause: string): void {
    reply({ kind: "panicked", ticket: current.ticket, cause });
  },
  report(finding: Finding): void {
    reply({ kind: "progress", ticket: current.ticket, finding });
  },
};
Object.assign(globalThis, { host });

function run({ ticket, job, file }: Request & { kind: "run" }): Reply {
  current = { ticket, isStopped: false, nextPoll: 0, nextHeartbeat: 0 };
  try {
    thinker ??= Thinker.start();
    const finding = host.saysStop() ? null : thinker.run(job, file);
    return finding && !current.isStopped ? { kind: "done", ticket, finding } : { kind: "stopped", ticket };
  } catch (error) {
    // The binding's own errors are plain ones. After a trap or an overflow, the page starts a new worker.
    if (!(error instanceof Error) || error.name !== "Error") throw error;
    return { kind: "refused", ticket, cause: error.message };
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  if (data.kind === "start") initSync({ module: data.module });
  else reply(run(data));
});
