// The entry point of a worker thread: it runs the jobs that it is sent, one at a time.
import { parentPort } from "node:worker_threads";
import { jobs } from "../analyses/jobs.ts";
import type { JobMessage, JobRequest } from "./jobs.ts";
import type { Progress } from "./protocol.ts";
import { createReply } from "./reply.ts";

const jobsByName: Record<string, (input: never, progress: (progress: Progress) => void) => unknown> = jobs;
const postMessage = (message: JobMessage): void => parentPort?.postMessage(message);

parentPort?.on("message", async ({ name, input }: JobRequest) =>
  postMessage({
    reply: await createReply(() => jobsByName[name](input as never, (progress) => postMessage({ progress }))),
  }),
);
