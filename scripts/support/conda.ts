import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { cacheDirectory } from "./paths.ts";
import { findExecutable, runCommand, SetupError } from "./shell.ts";

/** The directory of a cached conda-forge environment, after installing whichever of the packages it lacks. */
export function ensureCondaEnvironment(name: string, packages: string[], alternativeAdvice = ""): string {
  const prefix = join(cacheDirectory, name);
  const metadataDirectory = join(prefix, "conda-meta");
  const exists = existsSync(metadataDirectory);
  // A record is named NAME-VERSION-BUILD.json.
  const installed = exists ? readdirSync(metadataDirectory).map((record) => record.replace(/-[^-]+-[^-]+$/, "")) : [];
  const missing = packages.filter((packageName) => !installed.includes(packageName.split("=")[0]));
  if (missing.length === 0) return prefix;

  const installer = findExecutable("micromamba", "mamba", "conda");
  if (!installer) {
    const advice = "Install micromamba (https://mamba.readthedocs.io) and run this again.";
    throw new SetupError(`Cannot install ${missing.join(", ")}. ${advice} ${alternativeAdvice}`.trim());
  }
  console.log(`Installing ${missing.join(", ")} from conda-forge into ${prefix}…`);
  const options = ["--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  runCommand([installer, exists ? "install" : "create", ...options, ...missing]);
  return prefix;
}

/** A Python with scikit-learn, pandas, Polars, PyArrow and any further conda-forge packages. */
export function ensurePython(extraPackages: string[] = []): string {
  const prefix = ensureCondaEnvironment("python", [
    "python",
    "scikit-learn",
    "pandas",
    "polars",
    "pyarrow",
    ...extraPackages,
  ]);
  return getPythonPath(prefix);
}

/** A Python with the libraries that the recorder observes, and the tools that check and install it. */
export function ensureRecorderPython(): string {
  const libraries = ["scikit-learn", "pandas", "py-xgboost=*=cpu*", "lightgbm"];
  return getPythonPath(
    ensureCondaEnvironment("recorder", ["python", ...libraries, "ruff", "mypy", "pip", "setuptools"]),
  );
}

function getPythonPath(prefix: string): string {
  return process.platform === "win32" ? join(prefix, "python.exe") : join(prefix, "bin", "python");
}
