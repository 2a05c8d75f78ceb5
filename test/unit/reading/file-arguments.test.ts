import assert from "node:assert/strict";
import { join, relative } from "node:path";
import { resolveFileArguments } from "../../../src/engine/file-arguments.ts";
import { createTempDirectory } from "../support.ts";

function expandArguments(...fileArguments: string[]) {
  const names = ["test.csv", "svm.csv", "fold[1].csv", "fold1.csv", "a.offdiag.json", "out/b.json", "out/a.json"];
  const directory = createTempDirectory(Object.fromEntries(names.map((name) => [name, ""])));
  return resolveFileArguments(directory, fileArguments).map((path) => relative(directory, path));
}

describe("wildcards in file arguments", () => {
  it("give a sorted path per match, with the platform's separator", () => {
    const expected = ["test.csv", join("out", "a.json"), join("out", "b.json")];
    assert.deepEqual(expandArguments("test.csv", join("out", "*.json")), expected);
  });

  it("match neither the examples nor an experiment file", () => {
    assert.deepEqual(expandArguments("test.csv", "*"), ["test.csv", "fold1.csv", "fold[1].csv", "svm.csv"]);
  });

  it("are literal in the name of an existing file, and unexpanded in the examples", () => {
    assert.deepEqual(expandArguments("fold*.csv", "fold[1].csv"), ["fold*.csv", "fold[1].csv"]);
  });

  it("are rejected if nothing matches", () => {
    assert.throws(() => expandArguments("test.csv", "*.tsv"), /\*\.tsv: there is no such file/);
  });
});
