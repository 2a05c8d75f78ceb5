import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { tryLoadExperiment } from "../support.ts";

const examples = "id,text,gold,prediction,other\n1,first text,a,a,b\n2,second text,b,b,b\n";

async function openPreviews(files, names?) {
  const experiment = await tryLoadExperiment(files, names);
  const preview = (settings) =>
    experiment.sendRequest("previewSettings", { file: join(experiment.directory, "new.offdiag.json"), settings });
  return { ...experiment, preview };
}

describe("A preview of unsaved settings", () => {
  it("gives their metric and the first rows, and changes neither the loaded experiment nor the directory", async () => {
    const { preview, sendRequest, directory } = await openPreviews({ "a.csv": examples });
    const { summary, files } = await preview({ examples: "a.csv", columns: { prediction: "other" } });
    assert.equal(summary.models[0].metrics.accuracy, 0.5);
    assert.deepEqual(files[0].rows[1], ["2", "second text", "b", "b", "b"]);
    assert.deepEqual(files[0].usedColumns.prediction, ["other"]);
    assert.deepEqual(files[0].usedColumns.id, ["id"]);
    assert.equal((await sendRequest("summaryMetrics")).metrics.accuracy, 1);
    assert.equal((await sendRequest("examples", { start: 0, count: 5 })).examples.length, 2);
    assert.deepEqual(readdirSync(directory), ["a.csv"]);
  });

  it("gives the rows of every file when nothing has loaded", async () => {
    const settings = { examples: "a.csv", columns: { gold: "absent" }, models: { m: "m.csv", lost: "lost.csv" } };
    const experiment = await openPreviews({
      "a.csv": examples,
      "m.csv": "id,guess\n1,a\n",
      "x.offdiag.json": settings,
    });
    assert.ok(experiment.diagnostic);
    const { diagnostic, files } = await experiment.preview(settings);
    assert.equal(diagnostic.message, experiment.diagnostic.message);
    assert.deepEqual(
      files.map(({ modelKey, rows }) => [modelKey, rows.length]),
      [
        [undefined, 2],
        ["m", 1],
        ["lost", 0],
      ],
    );
  });

  it("gives the coverage of a primary metric that omits missing predictions", async () => {
    const { preview } = await openPreviews({ "a.csv": "gold,prediction\n1.5,1.25\n2.5,\n3.5,3.75\n4.5,4.25\n" });
    const { summary } = await preview({ examples: "a.csv", task: "regression" });
    const { key } = summary.metrics.find(({ isPrimary }) => isPrimary);
    assert.equal(summary.models[0].coverage[key], 0.75);
  });

  it("has one file for a glob of models", async () => {
    const predictions = "id,prediction\n1,a\n2,a\n";
    const { preview } = await openPreviews({ "a.csv": examples, "out/x.csv": predictions, "out/y.csv": predictions });
    const { files } = await preview({ examples: "a.csv", models: { all: "out/*.csv" } });
    assert.deepEqual([files.length, files[1].modelKey, files[1].modelNames], [2, "all", ["x", "y"]]);
    assert.deepEqual(files[1].usedColumns.prediction, ["prediction"]);
  });

  it("does not show the first line of a headerless file as column names", async () => {
    const { preview } = await openPreviews({ "a.csv": examples, "m.tsv": "1\ta\n2\ta\n" });
    const { files } = await preview({ examples: "a.csv", models: { m: "m.tsv" } });
    assert.deepEqual(files[1].columns, ["id", "prediction"]);
    assert.deepEqual(files[1].lines.slice(0, 2), ["1\ta", "2\ta"]);
  });

  it("rejects settings that violate the schema", async () => {
    const { preview } = await openPreviews({ "a.csv": examples });
    await assert.rejects(preview({ examples: "a.csv", modles: {} }), /modles/);
  });
});
