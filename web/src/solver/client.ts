import type { Progress } from "lightsout-solver";
import { Refusal } from "../model/limits";
import type { Reply, Request, Voice } from "./protocol";
import type { Tasks } from "./tasks";
import published from "./worker?worker&url";

// Workers start when they are first needed, and again after a stop. By then a new release may have taken this one's files
// from both the host and the cache, so the page holds its own copy.
let script = published;
if (import.meta.env.PROD) {
  fetch(published)
    .then(async (response) => response.ok && (script = URL.createObjectURL(await response.blob())))
    .catch(() => undefined);
}

/** What a task rejects with when its worker is ended on purpose. It needs no message on the page. */
export class Abandoned extends Error {}

interface Running {
  resolve(output: unknown): void;
  reject(error: Error): void;
  onProgress: ((progress: Progress) => void) | undefined;
  lifeline: string | undefined;
}

/** How long a task may take to notice a stop before its worker is ended. */
const stopGraceMs = 2000;

/** A worker that runs one task at a time. It starts on first use, and again after it was ended. */
export class SolverWorker {
  private worker: Worker | undefined;
  private running: Running | undefined;

  constructor(private readonly voice: () => Voice) {}

  /** Abandons the task that is running, if any. A task with `onProgress` can be stopped. */
  run<Task extends keyof Tasks>(task: Task, input: Parameters<Tasks[Task]>[0], onProgress?: Running["onProgress"]) {
    this.abandon();
    return new Promise((resolve, reject) => {
      const lifeline = onProgress && URL.createObjectURL(new Blob());
      this.running = { resolve, reject, onProgress, lifeline };
      (this.worker ??= this.start()).postMessage({ task, input, voice: this.voice(), lifeline } satisfies Request);
    }) as ReturnType<Tasks[Task]>;
  }

  /** Asks the running task to finish now, with the best that it has. */
  stop() {
    const stopped = this.running;
    if (stopped?.lifeline) URL.revokeObjectURL(stopped.lifeline);
    setTimeout(() => {
      if (this.running === stopped) this.abandon();
    }, stopGraceMs);
  }

  abandon() {
    if (this.running) this.end(new Abandoned());
  }

  private end(error: Error) {
    this.worker?.terminate();
    this.worker = undefined;
    this.finish()?.reject(error);
  }

  private finish(): Running | undefined {
    const finished = this.running;
    if (finished?.lifeline) URL.revokeObjectURL(finished.lifeline);
    this.running = undefined;
    return finished;
  }

  private start(): Worker {
    const worker = new Worker(script, { type: "module" });
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if (this.worker !== worker) return;
      if (reply.kind === "progress") this.running?.onProgress?.(reply.progress);
      else if (reply.kind === "done") this.finish()?.resolve(reply.output);
      else if (reply.kind === "refused") this.finish()?.reject(new Refusal(reply.reason));
      else this.finish()?.reject(Object.assign(new Error(), reply.fault));
    };
    worker.onerror = () => {
      if (this.worker === worker) this.end(new Refusal("solverFailed"));
    };
    return worker;
  }
}
