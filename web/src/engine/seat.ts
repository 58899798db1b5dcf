// A worker that has one job at a time, and is replaced if it dies.

import type { Finding, Job } from "../../wasm/worker";
import { complain } from "../ui/notices";
import { HEARTBEAT_MILLIS, type Reply, type Request } from "./messages";

const SILENT_SECONDS = (12 * HEARTBEAT_MILLIS) / 1000;
const MOST_RESTARTS = 3;

export interface Handlers<Found> {
  /** It gets what is found on the way, too, if the job reports any. */
  onFound: (finding: Found, isFinal: boolean) => void;
  onRefused?: (() => void) | undefined;
  /** A proof or a book, for a job that plays from one. */
  file?: Uint8Array | undefined;
}

interface Task extends Handlers<Finding> {
  job: Job;
  ticket: string;
}

export class Seat {
  #module: WebAssembly.Module | undefined;
  #worker: Worker | undefined;
  #task: Task | undefined;
  #restarts = 0;
  #silence = 0;
  // A worker can die without a word. Ticks are counted, not time, since a sleeping page has none.
  #watch = setInterval(() => {
    if (this.#task && this.#worker && ++this.#silence > SILENT_SECONDS) this.#restart("it does not answer");
  }, 1000);

  constructor(private readonly giveUp: (cause: string) => void) {}

  /** A job that came before this waits for it. */
  open(module: WebAssembly.Module): void {
    [this.#module, this.#restarts] = [module, 0];
    this.#startWorker(module);
  }

  close(): void {
    clearInterval(this.#watch);
    this.#endTask();
    this.#endWorker();
  }

  /** Starts a job in place of any other, and returns what stops it. */
  run(job: Job, handlers: Handlers<Finding>): () => void {
    this.#endTask();
    const own = (this.#task = { ...handlers, job, ticket: URL.createObjectURL(new Blob()) });
    this.#sendTask();
    return () => {
      if (this.#task === own) this.#endTask();
    };
  }

  #endTask(): void {
    if (this.#task) URL.revokeObjectURL(this.#task.ticket);
    this.#task = undefined;
  }

  #send(request: Request): void {
    this.#worker?.postMessage(request);
  }

  #sendTask(): void {
    this.#silence = 0;
    if (!this.#task) return;
    const { ticket, job, file = new Uint8Array() } = this.#task;
    this.#send({ kind: "run", ticket, job, file });
  }

  #endWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #startWorker(module: WebAssembly.Module): void {
    this.#endWorker();
    const own = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    own.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (this.#worker === own) this.#receive(data);
    };
    own.onerror = (event) => {
      event.preventDefault();
      if (this.#worker === own) this.#restart(event.message || "its script did not load");
    };
    this.#worker = own;
    this.#send({ kind: "start", module });
    this.#sendTask();
  }

  #receive(reply: Reply): void {
    this.#silence = 0;
    // The worker dies of it, and a new one gets the job.
    if (reply.kind === "panicked") complain("internal", reply.cause, "panic");
    const own = this.#task;
    if (own?.ticket !== reply.ticket) return;
    if (reply.kind === "progress") {
      own.onFound(reply.finding, false);
    } else if (reply.kind === "done") {
      this.#restarts = 0;
      this.#endTask();
      own.onFound(reply.finding, true);
    } else if (reply.kind === "refused") {
      this.#endTask();
      complain("job", reply.cause);
      own.onRefused?.();
    } else if (reply.kind === "stopped") {
      this.#restart("it stopped unasked");
    }
  }

  #restart(cause: string): void {
    this.#endWorker();
    if (this.#module && this.#restarts++ < MOST_RESTARTS) this.#startWorker(this.#module);
    else this.giveUp(cause);
  }
}
