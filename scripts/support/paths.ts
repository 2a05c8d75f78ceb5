import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { registerCleanup } from "./exit.ts";

export const projectRoot = resolve(import.meta.dirname, "..", "..");

/** Holds downloaded tools and generated benchmark data. */
export const cacheDirectory = resolve(process.env.OFFDIAG_CACHE ?? join(homedir(), ".cache", "offdiag"));

/** The built command line. */
export const cliPath = join(projectRoot, "dist", "cli.cjs");

/** An empty directory that is removed when this process ends. */
export function createTemporaryDirectory(purpose: string): string {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), `offdiag-${purpose}-`)));
  registerCleanup(() => rmSync(directory, { recursive: true, force: true, maxRetries: 3 }));
  return directory;
}
