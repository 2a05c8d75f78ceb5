import { resolve } from "node:path";
import { DataCache } from "../src/data/data-cache.ts";
import { runJob } from "../src/engine/jobs.ts";
import { loadExperiment } from "../src/engine/load-experiment.ts";
import { loadTasks, resolveTask } from "../src/tasks/registry.ts";
import { createClassificationFile, reportMeasurement, timeOffdiag } from "./harness/index.ts";

/** The time to infer the roles and the task, once the table and the columns that scoring needs anyway are in memory. */
async function timeInference(file: string): Promise<number> {
  const dataCache = new DataCache({
    runInThread: (name, input, signal) => runJob(resolve("dist"), { name, input }, signal),
  });
  const reader = dataCache.createReader(await loadExperiment([file]));
  const table = await reader.table(reader.experiment.settings.examples);
  await Promise.all([table.groups("id"), table.categories("gold"), table.categories("prediction")]);
  await loadTasks();
  const start = performance.now();
  await resolveTask(reader);
  const milliseconds = performance.now() - start;
  await reader.close();
  await dataCache.close();
  return milliseconds;
}

export async function benchmarkInferenceMillion(): Promise<void> {
  for (const format of ["csv", "parquet"] as const) {
    const file = await createClassificationFile({ rows: 1_000_000, labels: 20, format });
    const evalMilliseconds = 1000 * timeOffdiag(["eval", file, "--json"]).seconds;
    reportMeasurement({
      name: `inference, 1,000,000 × 20 ${format}`,
      value: await timeInference(file),
      unit: "ms",
      peer: { name: "the whole eval", value: evalMilliseconds, minSpeedup: 20 },
    });
  }
}
