import { cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createVSIX, listFiles, PackageManager } from "@vscode/vsce";
import { listExampleNames, prepareExample } from "./examples.ts";
import { readManifest } from "./manifest.ts";
import { createTemporaryDirectory, projectRoot } from "./paths.ts";
import { captureOutput, createNodeCommand, createNpmCommand, runCommand, SetupError } from "./shell.ts";

const targets = ["linux", "darwin", "win32"].flatMap((system) => [`${system}-x64`, `${system}-arm64`]);
const bindings = join(projectRoot, "node_modules", "@duckdb", "node-bindings");

/** DuckDB's native library for a platform, from the registry unless it is the installed one. */
function resolveNativeLibrary(target: string): string {
  if (existsSync(`${bindings}-${target}`)) return `${bindings}-${target}`;
  const name = `@duckdb/node-bindings-${target}@${readManifest(bindings).version}`;
  console.log(`Fetching ${name}…`);
  const cwd = createTemporaryDirectory("binding");
  const tarball = captureOutput(createNpmCommand("pack", "--silent", name), { cwd }).trim();
  runCommand(["tar", "-xzf", tarball], { cwd });
  return join(cwd, "package");
}

/** A copy of what .vscodeignore lets through, so that another platform's library never enters the checkout. */
async function stagePackage(target: string): Promise<string> {
  const directory = createTemporaryDirectory("vsix");
  for (const file of await listFiles({ cwd: projectRoot, packageManager: PackageManager.None })) {
    cpSync(join(projectRoot, file), join(directory, file));
  }
  const { scripts, bin, dependencies, devDependencies, ...manifest } = readManifest(projectRoot);
  writeFileSync(join(directory, "package.json"), JSON.stringify(manifest, null, 2));
  writeFileSync(join(directory, ".vscodeignore"), "**/*.d.ts\n");

  // vsce leaves out a node_modules at the top; one beside the bundles is found just as well.
  const scope = join(directory, "dist", "node_modules", "@duckdb");
  mkdirSync(scope, { recursive: true });
  cpSync(bindings, join(scope, "node-bindings"), { recursive: true });
  cpSync(resolveNativeLibrary(target), join(scope, `node-bindings-${target}`), { recursive: true });
  return directory;
}

/** Packages the current build into `directory`, and returns the VSIX's path. */
export async function packageExtension(
  directory: string,
  target = `${process.platform}-${process.arch}`,
): Promise<string> {
  if (!targets.includes(target))
    throw new SetupError(`Cannot package for ${target}. The targets are ${targets.join(", ")}.`);
  for (const name of listExampleNames()) prepareExample(name);
  runCommand(createNodeCommand("scripts/notices.ts"));
  const { name, version } = readManifest(projectRoot);
  const packagePath = join(directory, `${name}-${target}-${version}.vsix`);
  await createVSIX({
    cwd: await stagePackage(target),
    packagePath,
    target,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  return packagePath;
}
