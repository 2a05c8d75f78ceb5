import { computeLabelAucScores } from "../core/metrics/auc.ts";
import { readingJobs } from "../data/jobs.ts";
import { comparisonJobs } from "./comparison/jobs.ts";
import { sliceJobs } from "./slices/jobs.ts";
import { topicJobs } from "./topics/jobs.ts";

/** The long jobs that run in a worker thread. Each takes plain data and a function that reports its progress. */
export const jobs = {
  computeLabelAucScores,
  ...readingJobs,
  ...comparisonJobs,
  ...sliceJobs,
  ...topicJobs,
};

export type Jobs = typeof jobs;
