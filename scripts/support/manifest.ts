import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The parts of a package.json that the scripts read. */
export interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
  scripts?: unknown;
  bin?: unknown;
  dependencies?: unknown;
  devDependencies?: unknown;
}

export function readManifest(directory: string): Manifest {
  return JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));
}
