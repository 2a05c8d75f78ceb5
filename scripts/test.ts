// npm test [-- STAGE [FILE...]]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { ensureRecorderPython } from "./support/conda.ts";
import { prepareExample } from "./support/examples.ts";
import { cacheDirectory, createTemporaryDirectory, projectRoot } from "./support/paths.ts";
import { type Command, createNodeCommand, createNpmCommand, SetupError } from "./support/shell.ts";
import { packageExtension } from "./support/vsix.ts";

const [selectedStage, ...files] = process.argv.slice(2);
const mocha = createNodeCommand("node_modules/mocha/bin/mocha.js");
let vsix: Promise<string> | undefined;

/** Tests of what users install, which find the VSIX in their environment. */
async function createVsixTestCommand(directory: string): Promise<Command> {
  vsix ??= packageExtension(createTemporaryDirectory("package"));
  process.env.OFFDIAG_VSIX = await vsix;
  const options = ["--no-config", "--timeout=180000", "--forbid-pending", "--exit"];
  return [...mocha, ...options, ...(files.length > 0 ? files : [`${directory}/**/*.test.ts`])];
}

const stages: Record<string, () => Command | Promise<Command>> = {
  lint: () => createNpmCommand("run", "--silent", "lint"),
  types: () => createNpmCommand("run", "--silent", "types"),
  ruff: () => [ensureRecorderPython(), "-m", "ruff", "check", "--no-cache"],
  mypy: () => [
    ensureRecorderPython(),
    ...[
      "-m",
      "mypy",
      "--config-file=python/pyproject.toml",
      `--cache-dir=${join(cacheDirectory, "mypy")}`,
      "python/offdiag",
    ],
  ],
  build: () => createNpmCommand("run", "--silent", "build"),
  unit: () => mocha,
  recorder: () => [...mocha, "--no-config", "--timeout=180000", "--forbid-pending", "test/recorder/*.test.ts"],
  packaging: () => createVsixTestCommand("test/packaging"),
  host: () => createNodeCommand("test/host/run.ts", ...files),
  browser: () => createVsixTestCommand("test/browser"),
};

/** Mocha's own counts. A stage with none is one check. */
async function runStage([program, ...args]: Command): Promise<{ passed: number; failed: number }> {
  const env = { ...process.env, ...(process.stdout.isTTY && { MOCHA_COLORS: "1" }) };
  const child = spawn(program, args, { cwd: projectRoot, env, stdio: ["ignore", "pipe", "inherit"] });
  let stdout = "";
  child.stdout.on("data", (chunk) => (stdout += chunk)).pipe(process.stdout);
  const [status] = await once(child, "close");
  const counts = /^ +(\d+) passing.*(?:\s+\d+ pending)?(?:\s+(\d+) failing)?/m.exec(stripVTControlCharacters(stdout));
  if (status === 0) return { passed: Number(counts?.[1] ?? 1), failed: 0 };
  return { passed: Number(counts?.[1] ?? 0), failed: Number(counts?.[2] ?? 1) };
}

if (selectedStage && !(selectedStage in stages))
  throw new SetupError(`The stages are ${Object.keys(stages).join(", ")}.`);
prepareExample("wordnet");
const total = { passed: 0, failed: 0 };
const failedStages = [];
for (const name of selectedStage ? new Set(["build", selectedStage]) : Object.keys(stages)) {
  console.log(`\n── ${name} ──`);
  const { passed, failed } = await Promise.resolve(stages[name]())
    .then(runStage)
    .catch((error) => {
      console.error(error instanceof SetupError ? error.message : error);
      return { passed: 0, failed: 1 };
    });
  total.passed += passed;
  total.failed += failed;
  if (failed > 0) failedStages.push(name);
  if (failed > 0 && name === "build") break;
}
if (failedStages.length > 0) console.log(`\nFailures in: ${failedStages.join(", ")}`);
console.log(`\n${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 ? 1 : 0;
