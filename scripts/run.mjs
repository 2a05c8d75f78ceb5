// `node scripts/run.mjs NAME ARGS...` installs the dependencies if they are missing or stale, then runs scripts/NAME.ts.
// It imports only Node's own modules until then, so that it works in a fresh clone.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const requiredMajorVersion = Number(JSON.parse(readFileSync("package.json", "utf8")).engines.node.replace(">=", ""));
if (Number.parseInt(process.versions.node, 10) < requiredMajorVersion) {
  console.error(`Offdiag needs Node ${requiredMajorVersion} or later, and this is ${process.version}.`);
  process.exit(1);
}

function readLockedPackages(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {};
}

const installed = readLockedPackages("node_modules/.package-lock.json");
const isStale = Object.entries(readLockedPackages("package-lock.json")).some(
  ([path, locked]) => path && !locked.optional && installed[path]?.version !== locked.version,
);
if (isStale) {
  console.log("Installing the dependencies with npm…");
  const { status } = spawnSync("npm ci --include=dev --ignore-scripts --global=false", {
    shell: true,
    stdio: "inherit",
  });
  if (status !== 0) process.exit(1);
}

const { SetupError } = await import("./support/shell.ts");
const [name] = process.argv.splice(2, 1);
try {
  await import(`./${name}.ts`);
} catch (error) {
  console.error(error instanceof SetupError ? error.message : error);
  process.exit(1);
}
