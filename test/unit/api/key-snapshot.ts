// The files in snapshots/ list the names that users depend on. After adding one, run the tests with UPDATE_SNAPSHOTS=1.
// A name that disappears from a snapshot is a breaking change.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The paths of objects whose keys are the user's data, such as labels and model names. */
const DATA_KEYED_PATH =
  /(^|\.)(models|labels|confusion|confusion\.\*|contributions|features|topics|unknown|mistakes|thresholds|thresholds\.\*)$|^\$\.(metrics|coverage)$/;

/** Returns a line for each path to an object, with its sorted keys. Array items and keys that are data appear as `*`. */
export function listKeyPaths(...values: unknown[]): string[] {
  const keysByPath = new Map<string, Set<string>>();
  const visit = (value: unknown, path: string): void => {
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return;
    const hasDataKeys = Array.isArray(value) || DATA_KEYED_PATH.test(path);
    for (const [key, child] of Object.entries(value)) {
      if (!hasDataKeys) keysByPath.getOrInsert(path, new Set()).add(key);
      visit(child, `${path}.${hasDataKeys ? "*" : key}`);
    }
  };
  for (const value of values) visit(value, "$");
  return [...keysByPath].map(([path, keys]) => `${path}: ${[...keys].sort().join(" ")}`).sort();
}

/** Compares `sections` with snapshots/`name`.txt. */
export function assertSnapshot(name: string, sections: Record<string, readonly string[]>) {
  const file = join(import.meta.dirname, "snapshots", `${name}.txt`);
  const actual = Object.entries(sections)
    .map(([title, lines]) => `# ${title}\n${lines.join("\n")}\n`)
    .join("\n");
  if (process.env.UPDATE_SNAPSHOTS) writeFileSync(file, actual);
  assert.equal(actual, readFileSync(file, "utf8").replaceAll("\r\n", "\n"));
}
