import type { HasJobs } from "../context.ts";
import type { Fit, FitRequest } from "./fitting.ts";
import { createSharedCounts } from "./shared-counts.ts";

/** With fewer pairs of document and word than this, a second thread costs what it saves. */
const MIN_PARALLEL_ENTRIES = 50_000;

/** Uses one worker thread, or two for a large corpus. The count ignores the hardware, since it affects the result. */
export async function fitInThreads({ runJob }: HasJobs, request: FitRequest): Promise<Fit> {
  const { terms, method, count } = request;
  if (method === "kmeans" || terms.codes.length < MIN_PARALLEL_ENTRIES) return runJob("fitTopics", request);
  const sharedCounts = createSharedCounts(terms.names.length * count);
  const [first, second] = await Promise.all(
    [0, 1].map((side) => runJob("fitTopics", { ...request, half: { side, sharedCounts } })),
  );
  first.theta.forEach((proportions, topic) => {
    for (let row = 1; row < proportions.length; row += 2) proportions[row] = second.theta[topic][row];
  });
  return first;
}
