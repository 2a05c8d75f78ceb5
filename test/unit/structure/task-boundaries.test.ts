import assert from "node:assert/strict";
import { globSync, readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { loadTasks, taskNames } from "../../../src/tasks/registry.ts";
import { loadSettingsSchema } from "../../../src/tasks/settings-schema.ts";

const root = join(import.meta.dirname, "../../..");
const registries = ["src/tasks/registry.ts", "webview/tasks/registry.ts"];

/** The task whose directory contains `path`, if any. */
const getOwner = (path: string) => /^(?:src|webview)\/tasks\/([^/]+)\//.exec(path)?.[1];

const sourceFiles = globSync("{src,webview}/**/*.{ts,tsx,css}", { cwd: root })
  .map((path) => ({ path: path.replaceAll("\\", "/"), text: readFileSync(join(root, path), "utf8") }))
  .filter(({ path }) => !registries.includes(path));

describe("task boundaries", () => {
  it("has two directories for each registered task, and no others", () => {
    for (const directory of ["src/tasks", "webview/tasks"]) {
      const entries = readdirSync(join(root, directory), { withFileTypes: true });
      const names = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
      assert.deepEqual(names.sort(), taskNames);
    }
  });

  it("lets only a task and the registries import from the task's directories", () => {
    const taskImports = sourceFiles.flatMap(({ path, text }) =>
      [...text.matchAll(/\b(?:from|import)[\s(]*"(\.[^"]+)"/g)]
        .map(([, specifier]) => ({ path, target: posix.join(posix.dirname(path), specifier) }))
        .filter(({ target }) => getOwner(target) !== undefined),
    );
    assert.ok(taskImports.length > 0);
    assert.deepEqual(
      taskImports.filter(({ path, target }) => getOwner(path) !== getOwner(target)),
      [],
    );
  });

  it("has no task name in shared code", () => {
    const taskLiteral = new RegExp(`"(${taskNames.join("|")})"`);
    // "topics" also names an analysis, so a literal counts only on a line that refers to a task.
    const matches = sourceFiles
      .filter(({ path }) => getOwner(path) === undefined)
      .flatMap(({ path, text }) => text.split("\n").map((line) => ({ path, line })))
      .filter(({ line }) => /task/i.test(line) && taskLiteral.test(line) && !/^\s*(\/\/|\/?\*)/.test(line));
    assert.deepEqual(matches, []);
  });

  it("gives each task distinct, optional settings keys that include its scoring settings", async () => {
    const schema = await loadSettingsSchema();
    const allKeys = [];
    for (const [name, task] of await loadTasks()) {
      const keys = Object.keys((await task.loadSettingsShape?.()) ?? {});
      for (const key of task.scoringSettings ?? []) assert.ok(keys.includes(key), `${name} has no setting ${key}`);
      assert.ok(schema.safeParse({ task: name, examples: "test.csv" }).success);
      allKeys.push(...keys);
    }
    assert.deepEqual(allKeys, [...new Set(allKeys)]);
  });
});
