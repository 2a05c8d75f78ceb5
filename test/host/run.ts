// Runs test/host/*.test.ts, or the files named, inside the extension host. Its workspace is a copy of the WordNet example.
import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { runTests, TestRunFailedError } from "@vscode/test-electron";
import { build } from "esbuild";
import { globbySync } from "globby";
import { resolveDesktopEditor } from "../../scripts/support/desktop.ts";
import { prepareExample } from "../../scripts/support/examples.ts";
import { createTemporaryDirectory, projectRoot } from "../../scripts/support/paths.ts";
import { createWorkspace } from "../editor/workspace.ts";

const testDirectory = import.meta.dirname;
const requestedFiles = process.argv.slice(2);
const tests =
  requestedFiles.length > 0 ? requestedFiles : globbySync("*.test.ts", { cwd: testDirectory, absolute: true });

// Inside the extension's directory, so that the tests are given the same `vscode` object as the extension.
const outdir = join(projectRoot, ".vscode-test", "host");
rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: [join(testDirectory, "suite.ts"), ...tests].map((file) => ({ in: file, out: basename(file, ".ts") })),
  outdir,
  outExtension: { ".js": ".cjs" },
  bundle: true,
  platform: "node",
  packages: "external",
  // Correct for any file two directories below the root.
  define: { "import.meta.dirname": JSON.stringify(testDirectory) },
  logLevel: "warning",
});

try {
  await runTests({
    vscodeExecutablePath: (await resolveDesktopEditor()) ?? join(testDirectory, "run.code-server.mjs"),
    extensionDevelopmentPath: projectRoot,
    extensionTestsPath: join(outdir, "suite.cjs"),
    launchArgs: [createWorkspace(prepareExample("wordnet")), `--user-data-dir=${createTemporaryDirectory("host")}`],
  });
} catch (error) {
  if (!(error instanceof TestRunFailedError)) throw error;
  process.exitCode = 1;
}
