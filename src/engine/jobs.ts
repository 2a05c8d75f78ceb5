import { on } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { InputError } from "../core/errors.ts";
import type { Progress, Reply } from "./protocol.ts";

export type JobRequest = { name: string; input: unknown };
export type JobMessage = { progress: Progress } | { reply: Reply };

/** Longer than the gap between the jobs of one load. An idle worker retains their shared memory until it terminates. */
const IDLE_TIMEOUT_MS = 400;

/** Each idle worker, with the timer that terminates it. */
const idleWorkers = new Map<Worker, NodeJS.Timeout>();

function acquireWorker(assetsDirectory: string): Worker {
  for (const [worker, timer] of idleWorkers) {
    idleWorkers.delete(worker);
    clearTimeout(timer);
    worker.ref();
    return worker;
  }
  return new Worker(join(assetsDirectory, "worker.cjs"), { execArgv: [] });
}

function releaseWorker(worker: Worker): void {
  const terminateWorker = (): void => {
    idleWorkers.delete(worker);
    void worker.terminate();
  };
  worker.unref();
  idleWorkers.set(worker, setTimeout(terminateWorker, IDLE_TIMEOUT_MS).unref());
}

/** Runs one job in a worker thread, because terminating a thread is the only way to cancel a synchronous loop. */
export async function runJob<Value>(
  assetsDirectory: string,
  request: JobRequest,
  signal: AbortSignal = new AbortController().signal,
  progress: (progress: Progress) => void = () => {},
): Promise<Value> {
  signal.throwIfAborted();
  const worker = acquireWorker(assetsDirectory);
  const reply = await requestReply(worker, request, signal, progress).catch((error: unknown) => {
    void worker.terminate();
    throw error;
  });
  releaseWorker(worker);
  if (reply.diagnostic) throw new InputError(reply.diagnostic.message, reply.diagnostic);
  return reply.value as Value;
}

async function requestReply(
  worker: Worker,
  request: JobRequest,
  signal: AbortSignal,
  progress: (progress: Progress) => void,
): Promise<Reply> {
  worker.postMessage(request);
  for await (const [message] of on(worker, "message", { signal, close: ["exit"] }) as AsyncIterable<[JobMessage]>) {
    if ("reply" in message) return message.reply;
    progress(message.progress);
  }
  throw new Error(`The worker exited before it replied to the job "${request.name}".`);
}
