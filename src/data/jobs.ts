import { readRange } from "./formats/delimited/threads.ts";
import type { JobRunner } from "./job-runner.ts";
import { groupTexts } from "./tables/text-column.ts";

/** The reading functions that can run in a worker thread. */
export const readingJobs = { readRange, groupTexts };

export type ReadingJobRunner = JobRunner<typeof readingJobs>;
