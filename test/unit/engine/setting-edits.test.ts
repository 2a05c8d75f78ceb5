import assert from "node:assert/strict";
import { parse } from "jsonc-parser";
import { applySettingEdits } from "../../../src/workspace/json-edits.ts";
import {
  createImpliedModelEdits,
  createImpliedSettings,
  createMappingEdits,
  createModelEdits,
  getColumnMapping,
} from "../../../src/workspace/setting-edits.ts";
import { evaluateFiles, openExperiment } from "../support.ts";

const files = {
  "both.csv": "id,gold,pred_a,pred_b\n1,x,x,y\n2,y,y,y\n",
  "other.csv": "id,prediction,second\n1,y,x\n2,x,y\n",
};
const getAccuracies = ({ models }: any) =>
  Object.entries(models).map(([name, { metrics }]: any) => `${name} ${metrics.accuracy}`);

describe("The experiment file that the editor writes", () => {
  it("keeps the models of the first data file beside those of the others", async () => {
    const status: any = await openExperiment(files);
    const report = await evaluateFiles({ ...files, "x.offdiag.json": createImpliedSettings(status) });
    assert.deepEqual(getAccuracies(report), ["pred_a 1", "pred_b 0.5", "other 0"]);
  });

  it("spells out the examples file's models before one is added", async () => {
    const status: any = await openExperiment(files, ["both.csv"]);
    const models = Object.fromEntries(createImpliedModelEdits(status).map(({ path, value }) => [path[1], value]));
    assert.deepEqual(
      getAccuracies(await evaluateFiles({ ...files, "x.offdiag.json": { examples: "both.csv", models } })),
      ["pred_a 1", "pred_b 0.5"],
    );
  });

  it("turns a model's path into a full entry to give it a column", async () => {
    assert.deepEqual(
      createModelEdits((await openExperiment(files)) as any, "other", [
        { path: ["columns", "prediction"], value: "second" },
      ]),
      [
        { path: ["models", "other"], value: { predictions: "other.csv" } },
        { path: ["models", "other", "columns", "prediction"], value: "second" },
      ],
    );
  });
});

describe("The edits that save a column mapping", () => {
  const text = `{
  "examples": "a.csv",
  "columns": { "gold": "y" }, // Adjudicated.
  "models": { "short": "b.csv", "full": { "predictions": "c.csv", "columns": { "id": "key" }, "train": "t.csv" } }
}`;
  const saveSettings = (mapping) => applySettingEdits(text, createMappingEdits(parse(text), mapping), "\n");

  it("are none for an unchanged mapping", () => {
    assert.deepEqual(createMappingEdits(parse(text), getColumnMapping(parse(text))), []);
  });

  it("replace the mapping and keep all other settings and comments", () => {
    const result = saveSettings({
      task: "regression",
      columns: { gold: "y", id: "" },
      models: { short: { scores: [] } },
    });
    assert.match(result, /Adjudicated/);
    assert.deepEqual(parse(result), {
      examples: "a.csv",
      task: "regression",
      columns: { gold: "y", id: "" },
      models: {
        short: { predictions: "b.csv", columns: { scores: [] } },
        full: { predictions: "c.csv", train: "t.csv" },
      },
    });
  });
});

describe("An edit of the experiment file", () => {
  const text = '{\n  // Why.\n  "a": 1, // About a.\n  "b": 2 // About b.\n}\n';

  it("keeps the comments around a key that it removes", () => {
    const result = applySettingEdits(text, [{ path: ["a"] }], "\n");
    assert.deepEqual(parse(result), { b: 2 });
    assert.match(result, /Why\..*About a\..*"b": 2 \/\/ About b\./s);
  });

  it("renames a key without moving it or its comments", () => {
    assert.equal(applySettingEdits(text, [{ path: ["a"], newKey: 'x"y' }], "\n"), text.replace('"a"', '"x\\"y"'));
  });

  it("leaves a trailing comment with its own key", () => {
    const result = applySettingEdits(text, [{ path: ["c", "d"], value: 3 }], "\n");
    assert.deepEqual(parse(result), { a: 1, b: 2, c: { d: 3 } });
    assert.match(result, /"b": 2, \/\/ About b\./);
  });
});
