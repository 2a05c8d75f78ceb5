import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { projectRoot } from "./paths.ts";
import { SetupError } from "./shell.ts";

export interface Job {
  /** FILE:FUNCTION. */
  name: string;
  run(): unknown;
}

/** The functions that the `NAME + suffix` files export. A selector is NAME or NAME:FUNCTION; no selectors means all. */
export async function loadJobs(directory: string, suffix: string, selectors: string[]): Promise<Job[]> {
  const names = readdirSync(join(projectRoot, directory))
    .filter((file) => file.endsWith(suffix))
    .map((file) => file.slice(0, -suffix.length));
  const jobs: Job[] = [];
  for (const selector of selectors.length > 0 ? selectors : names) {
    const [name, functionName] = selector.split(":");
    if (!names.includes(name)) throw new SetupError(`${directory} has no "${name}". It has ${names.join(", ")}.`);
    const exported: Record<string, () => unknown> = await import(
      pathToFileURL(join(projectRoot, directory, name + suffix)).href
    );
    const functions = Object.keys(exported).filter((key) => typeof exported[key] === "function");
    if (functionName && !functions.includes(functionName))
      throw new SetupError(`${name} has no "${functionName}". It has ${functions.join(", ")}.`);
    if (functions.length === 0) throw new SetupError(`${directory}/${name}${suffix} exports no function to run.`);
    jobs.push(
      ...(functionName ? [functionName] : functions).map((key) => ({ name: `${name}:${key}`, run: exported[key] })),
    );
  }
  return jobs;
}

/** Runs `jobs` sequentially. If one throws, it logs the error, sets the exit code to 1 and continues. */
export async function runJobs(jobs: Job[]): Promise<void> {
  for (const job of jobs) {
    console.log(job.name);
    try {
      await job.run();
    } catch (error) {
      console.error(error);
      process.exitCode = 1;
    }
  }
}
