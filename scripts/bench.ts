// npm run bench [-- NAME[:FUNCTION]...]
import { formatMeasurementTable } from "../bench/harness/measurements.ts";
import { loadJobs, runJobs } from "./support/jobs.ts";
import { buildProject } from "./support/shell.ts";

const jobs = await loadJobs("bench", ".bench.ts", process.argv.slice(2));
buildProject();
await runJobs(jobs);
console.log(`\n${formatMeasurementTable()}`);
process.exit();
