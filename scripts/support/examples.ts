import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "./paths.ts";
import { createNodeCommand, runCommand } from "./shell.ts";

const preparedNames = new Set<string>();

export function listExampleNames(): string[] {
  return readdirSync(join(projectRoot, "examples"), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);
}

/** An example's directory, after its prepare.mjs, if it has one, has generated its data and outputs. */
export function prepareExample(name: string): string {
  const directory = join(projectRoot, "examples", name);
  if (!preparedNames.has(name) && existsSync(join(directory, "prepare.mjs"))) {
    console.log(`Preparing the ${name} example…`);
    runCommand(createNodeCommand("prepare.mjs"), { cwd: directory });
    preparedNames.add(name);
  }
  return directory;
}
