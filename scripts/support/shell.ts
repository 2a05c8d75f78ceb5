import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { projectRoot } from "./paths.ts";

/** A failure whose message says all that the user needs, so it is shown without a stack. */
export class SetupError extends Error {}

/** A program and its arguments. No shell is involved. */
export type Command = [program: string, ...args: string[]];

/** Runs a command to its end, in the project's root and showing its output unless told otherwise. */
export function runCommand([program, ...args]: Command, options: SpawnSyncOptions = {}): string {
  const result = spawnSync(program, args, { cwd: projectRoot, stdio: "inherit", maxBuffer: 2 ** 30, ...options });
  if (result.status === 0) return String(result.stdout ?? "");
  const reason = result.error?.message ?? result.signal ?? `exit status ${result.status}`;
  throw new SetupError(`${[program, ...args].join(" ")} failed (${reason}).\n${result.stderr ?? ""}`.trim());
}

/** Runs a command quietly and returns its standard output. */
export function captureOutput(command: Command, options: SpawnSyncOptions = {}): string {
  return runCommand(command, { stdio: "pipe", ...options });
}

export function createNodeCommand(...args: string[]): Command {
  return [process.execPath, ...args];
}

export function createNpmCommand(...args: string[]): Command {
  if (process.platform !== "win32") return ["npm", ...args];
  // Windows starts npm.cmd only through a shell, which would reinterpret the arguments.
  return createNodeCommand(join(dirname(process.execPath), "node_modules", "npm", "bin", "npm-cli.js"), ...args);
}

/** The first of these programs that is on the PATH. */
export function findExecutable(...names: string[]): string | undefined {
  const directories = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const suffixes = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  return names
    .flatMap((name) => directories.flatMap((directory) => suffixes.map((suffix) => join(directory, name + suffix))))
    .find(existsSync);
}

export function buildProject(): void {
  console.log("Building…");
  runCommand(createNodeCommand("esbuild.mjs"));
}
