import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { delimiter, join, relative } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import type { RecordJson } from "../../api/commands.ts";
import { InputError } from "../../core/errors.ts";
import { printResult } from "../command.ts";
import { escapeControlCharacters } from "../table.ts";

interface RecordOptions {
  json?: boolean;
  occlusionSeconds?: number;
}

export function createRecordCommand(): Command {
  return new Command("record")
    .description("run a Python script unchanged, and write the experiment that it evaluated")
    .usage("[options] -- python train.py")
    .argument("<command...>", "the command that runs the script")
    .option("--json", "print JSON, and send the script's output to standard error")
    .option("--occlusion-seconds <seconds>", "the time budget for occlusion; 0 disables it (default: 10)", parseSeconds)
    .action(async (command: string[], options: RecordOptions) => {
      const experiment = await recordScript(command, options);
      if (options.json) {
        const result: RecordJson = { experiment: experiment ?? null };
        printResult(
          options,
          result,
          () => result,
          () => [],
        );
      }
      const message = experiment
        ? `Recorded ${relative(process.cwd(), experiment)}`
        : "Nothing was recorded. If the script does not evaluate with sklearn.metrics, call offdiag.log(model, X, y).";
      process.stderr.write(`offdiag: ${escapeControlCharacters(message)}\n`);
    });
}

function parseSeconds(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError("Expected a number that is at least 0.");
  return Number(text);
}

function quoteShellArgument(argument: string): string {
  if (/^[\w@+=:,./-]+$/.test(argument)) return argument;
  return process.platform === "win32"
    ? `"${argument.replaceAll('"', '""')}"`
    : `'${argument.replaceAll("'", "'\\''")}'`;
}

/** Returns the path of the experiment file, if the recorder wrote one. */
async function recordScript(command: string[], { json, occlusionSeconds }: RecordOptions): Promise<string | undefined> {
  const temporaryDirectory = mkdtempSync(join(tmpdir(), "offdiag-record-"));
  const resultFile = join(temporaryDirectory, "experiment-path");
  const budgetArguments = occlusionSeconds === undefined ? [] : ["--occlusion-seconds", String(occlusionSeconds)];
  const run = ["offdiag", "record", ...budgetArguments, "--", ...command].map(quoteShellArgument).join(" ");
  const startupDirectory = join(__dirname, "..", "python", "offdiag", "startup");
  const env = {
    ...process.env,
    PYTHONPATH: [startupDirectory, process.env.PYTHONPATH].filter(Boolean).join(delimiter),
    OFFDIAG_RECORD: JSON.stringify({ resultFile, directory: process.cwd(), run, occlusionSeconds }),
  };
  try {
    process.exitCode = await runScript(command, env, json ? process.stderr : process.stdout);
    return existsSync(resultFile) ? readFileSync(resultFile, "utf8") : undefined;
  } finally {
    rmSync(temporaryDirectory, { recursive: true, force: true });
  }
}

/** Returns the script's exit status or, as a shell does, 128 plus the number of the signal that ended it. */
async function runScript(
  [program, ...args]: string[],
  env: NodeJS.ProcessEnv,
  stdout: { fd: number },
): Promise<number> {
  const child = spawn(program, args, { env, stdio: ["inherit", stdout.fd, "inherit"] });
  // The terminal also sends SIGINT to the script, which then writes what it has evaluated.
  process.on("SIGINT", () => {});
  process.on("SIGTERM", () => child.kill("SIGTERM"));
  try {
    const [status, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    return status ?? 128 + constants.signals[signal];
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    throw new InputError(`Cannot run "${program}" (${reason}). Usage: offdiag record -- python train.py`);
  }
}
