import { Command, CommanderError } from "commander";
import { version } from "../../package.json";
import { diagnoseError } from "../core/errors.ts";
import { createBlameCommand } from "./commands/blame.ts";
import { createDiffCommand } from "./commands/diff.ts";
import { createEvalCommand } from "./commands/eval.ts";
import { createExamplesCommand } from "./commands/examples.ts";
import { createExplainCommand } from "./commands/explain.ts";
import { createRecordCommand } from "./commands/record.ts";
import { createReportCommand } from "./commands/report.ts";
import { createSlicesCommand } from "./commands/slices.ts";
import { createSuspectsCommand } from "./commands/suspects.ts";
import { createTopicsCommand } from "./commands/topics.ts";
import { escapeControlCharacters } from "./table.ts";

const EXIT_INPUT_ERROR = 2;
const EXIT_INTERNAL_ERROR = 3;

const program = new Command("offdiag")
  .description("Error analysis for NLP and ML models. FILE is an experiment file, or the examples and then each model.")
  .version(version)
  .addHelpText(
    "after",
    "\nExit status: 0 done, 1 a requested check failed, 2 input rejected, 3 internal or output error.",
  )
  .exitOverride();

for (const createCommand of [
  createRecordCommand,
  createEvalCommand,
  createExamplesCommand,
  createExplainCommand,
  createBlameCommand,
  createDiffCommand,
  createSlicesCommand,
  createSuspectsCommand,
  createTopicsCommand,
  createReportCommand,
]) {
  program.addCommand(createCommand().copyInheritedSettings(program));
}

process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  // A reader that stops early, as `head` does, is no error, and the command keeps its own exit status.
  if (code === "EPIPE" || code === "EOF") return;
  process.stderr.write(`offdiag: Cannot write to standard output: ${message}\n`);
  process.once("exit", () => {
    process.exitCode = EXIT_INTERNAL_ERROR;
  });
});
// There is nowhere to report this, and it must not turn into exit status 1.
process.stderr.on("error", () => {});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_INPUT_ERROR;
    return;
  }
  reportError(error);
});

// Node's own exit status for these is 1, which would read as a failed check.
process.on("uncaughtException", (error) => {
  reportError(error);
  process.exit();
});

function reportError(error: unknown): void {
  const { message, isInternal } = diagnoseError(error);
  process.stderr.write(`offdiag: ${escapeControlCharacters(message)}\n`);
  process.exitCode = isInternal ? EXIT_INTERNAL_ERROR : EXIT_INPUT_ERROR;
}
