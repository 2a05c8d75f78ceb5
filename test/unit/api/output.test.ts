import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../../../src/core/errors.ts";
import { taskNames } from "../../../src/tasks/registry.ts";
import { runTool, type ToolTarget, toolNames } from "../../../src/workspace/agent-tools.ts";
import { createTempDirectory, type Files, openExperiment, writeFiles } from "../support.ts";
import { createSyntheticFiles } from "../topics/synthetic-corpus.ts";
import { filesByTask } from "./fixtures.ts";
import { assertSnapshot, listKeyPaths } from "./key-snapshot.ts";

const EXPERIMENT = "e.offdiag.json";

function listCommandKeys(directory: string, ...args: string[]): string[] {
  const options = { cwd: directory, encoding: "utf8" } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [resolve("dist/cli.cjs"), ...args, "--json"], options);
  assert.equal(status, 0, stderr);
  return listKeyPaths(JSON.parse(stdout));
}

/** Replaces the predictions of model `a` with those of `b`. */
function improveFirstModel(directory: string, files: Files) {
  const name = Object.keys(files).find((candidate) => candidate.startsWith("b."));
  if (name) writeFiles(directory, { [name.replace("b.", "a.")]: readFileSync(join(directory, name)) });
}

/** Returns the key paths of each tool's result, and the query words. */
async function listToolKeys(files: Files): Promise<Record<string, string[]>> {
  const { engine, directory, summary, reload, sendRequest } = await openExperiment(files, undefined, {
    storage: createTempDirectory({}),
  });
  const target: ToolTarget = {
    summary,
    directory,
    sendRequest: (name, scope, input) => engine.sendRequest(name, scope, input),
  };
  const sections: Record<string, string[]> = {};
  // Without a model, the tools have nothing to report.
  for (const name of summary.models.length > 0 ? toolNames : []) {
    if (name === "offdiag_run_difference") {
      await assert.rejects(runTool(name, target, {}), /now the baseline/);
      improveFirstModel(directory, files);
      await reload();
    }
    sections[name] = await runTool(name, target, { id: "e0" }).then(
      (text) => listKeyPaths(JSON.parse(text)),
      (error) => (error instanceof InputError ? ["rejected"] : Promise.reject(error)),
    );
  }
  // A list of suggestions is truncated, so each initial letter is requested separately.
  const words = new Set<string>();
  for (const before of [..."abcdefghijklmnopqrstuvwxyz", "a."]) {
    for (const { label } of (await sendRequest("completions", { before })).suggestions) words.add(label);
  }
  return {
    ...sections,
    "query words": [
      [...words]
        .filter((word) => !word.startsWith("b."))
        .sort()
        .join(" "),
    ],
  };
}

describe("The public keys", () => {
  for (const task of taskNames) {
    it(`of ${task} match their snapshot`, async () => {
      const files = filesByTask[task];
      const directory = createTempDirectory(files);
      const commands =
        task === "topics"
          ? { topics: [] }
          : {
              eval: [],
              diff: [EXPERIMENT],
              slices: [],
              ...(task === "classification" && {
                examples: [],
                explain: ["--id", "e0"],
                blame: [],
                suspects: [],
                report: ["--out", "report.html"],
              }),
            };
      const sections = Object.entries(commands).map(([command, args]) => [
        `offdiag ${command}`,
        listCommandKeys(directory, command, EXPERIMENT, ...args),
      ]);
      assertSnapshot(task, { ...Object.fromEntries(sections), ...(await listToolKeys(files)) });
    }).timeout(120_000);
  }

  it("that only some inputs produce match their snapshot", () => {
    const directory = createTempDirectory({
      "before.csv": "id,gold,prediction\n1,a,a\n2,b,a\n3,b,b\n",
      "after.csv": "id,gold,prediction\n1,a,a\n2,b,b\n4,b,b\n",
      ...createSyntheticFiles({}, true, 200),
    });
    assertSnapshot("optional-keys", {
      "offdiag diff, with another test set": listCommandKeys(directory, "diff", "before.csv", "after.csv"),
      "offdiag topics, with a model": listCommandKeys(directory, "topics", "a.offdiag.json"),
    });
  }).timeout(120_000);
});
