// npm run screenshots [-- NAME[:FUNCTION]...] runs each function that scripts/screenshots/NAME.ts exports.
import { loadJobs, runJobs } from "./support/jobs.ts";
import { buildProject } from "./support/shell.ts";

const jobs = await loadJobs("scripts/screenshots", ".ts", process.argv.slice(2));
buildProject();
await runJobs(jobs);
process.exit();
