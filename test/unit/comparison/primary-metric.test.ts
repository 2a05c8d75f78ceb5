import assert from "node:assert/strict";
import { evaluateFiles, type Files, openExperiment } from "../support.ts";

const createRows = (count: number, createRow: (row: number) => string) =>
  Array.from({ length: count }, (_, row) => createRow(row)).join("\n");

/** Sentences of ten entities, of which the first `errorCount` are missed. No sentence is wholly right. */
const createSentences = (count: number, errorCount: number) =>
  createRows(count, () => `${createRows(10, (token) => `w${token} ${token < errorCount ? "O" : "B-X"}`)}\n`);

const createSpanFiles = (count: number) => ({
  "gold.conll": createSentences(count, 0),
  "weak.conll": createSentences(count, 8),
  "strong.conll": createSentences(count, 1),
  "copy.conll": createSentences(count, 1),
});

describe("the p of a comparison", () => {
  it("tests F1 by the bootstrap, identically in the report and in both tables of Compare", async () => {
    const { sendRequest } = await openExperiment(createSpanFiles(30));
    const { comparisons } = await sendRequest("report");
    assert.deepEqual(comparisons[0], {
      a: "weak",
      b: "strong",
      a_only: 0,
      b_only: 0,
      mcnemar_p: 1,
      metric: "f1",
      p: 2 / 1001,
      test: "paired bootstrap",
    });
    assert.equal(comparisons[2].p, 1);
    assert.equal((await sendRequest("pairTests"))[0].holm_p, 3 * comparisons[0].p);
    assert.equal((await sendRequest("pairedBootstrap", { a: "weak", b: "strong" }))[0].p, comparisons[0].p);
  });

  it("is not significant on two examples", async () => {
    assert.equal((await evaluateFiles(createSpanFiles(2))).comparisons[0].p, 0.5);
  });

  it("is of the examples that both models predicted, where the metric omits the others", async () => {
    // The models are equal on the easy examples, and only one attempts the hard ones.
    const rows = createRows(60, (row) => `${row}.5,${row < 30 ? `${row}.75,${row}.75` : `,${row + 9}.25`}`);
    const { sendRequest } = await openExperiment({ "m.csv": `gold,pred_a,pred_b\n${rows}\n` });
    assert.equal((await sendRequest("report")).comparisons[0].p, 1);
    const [{ key, a, b, p, coverage }] = await sendRequest("pairedBootstrap", { a: "pred_a", b: "pred_b" });
    assert.deepEqual([key, a, b, p, coverage], ["mae", 0.25, 0.25, 1, 0.5]);
  });

  it("is McNemar's for an accuracy", async () => {
    const { comparisons } = await evaluateFiles({ "m.csv": `gold,pred_a,pred_b\n${"x,x,y\n".repeat(6)}y,y,y\n` });
    assert.deepEqual([comparisons[0].metric, comparisons[0].test], ["accuracy", "McNemar"]);
    assert.equal(comparisons[0].p, comparisons[0].mcnemar_p);
  });
});

/** In each, the model is right on examples 1 and 2, and did not predict 3 and 4. */
const partialExperiments: Record<string, Files> = {
  classification: {
    "gold.csv": "id,gold\n1,a\n2,b\n3,a\n4,b\n",
    "m.csv": "id,prediction,prob_a,prob_b\n1,a,0.9,0.1\n2,b,0.2,0.8\n",
  },
  regression: { "gold.csv": "id,gold\n1,0.5\n2,1.5\n3,2.5\n4,7.5\n", "m.csv": "id,prediction\n1,0.5\n2,1.5\n" },
  multilabel: {
    "gold.jsonl": [1, 2, 3, 4].map((id) => ({ id, gold: ["x", "y"] })),
    "m.jsonl": [1, 2].map((id) => ({ id, prediction: ["x", "y"] })),
  },
  clustering: {
    "e.offdiag.json": { task: "clustering", examples: "gold.csv", models: { m: "m.csv" } },
    "gold.csv": "id,gold\n1,a\n2,b\n3,a\n4,b\n",
    "m.csv": "id,prediction\n1,0\n2,1\n",
  },
  spans: {
    "gold.jsonl": [1, 2, 3, 4].map((id) => ({ id, tokens: ["Ann", "ran"], ner_tags: ["B-PER", "O"] })),
    "m.jsonl": [1, 2].map((id) => ({ id, prediction: ["B-PER", "O"] })),
  },
  constituency: {
    "gold.trees": "(S (NP (NN a)) (VP (VB b)))\n".repeat(4),
    "m.trees": `${"(S (NP (NN a)) (VP (VB b)))\n".repeat(2)}(())\n(())\n`,
  },
  alignment: {
    "gold.jsonl": [1, 2, 3, 4].map((id) => ({ id, source: "a b", target: "c d", gold: "0-0 1-1" })),
    "m.jsonl": [1, 2].map((id) => ({ id, prediction: "0-0 1-1" })),
  },
  concepts: {
    "e.offdiag.json": { examples: "gold.jsonl", ontology: "terms.csv", models: { m: "m.jsonl" } },
    "terms.csv": "child,parent\ncat,animal\ndog,animal\n",
    "gold.jsonl": [1, 2, 3, 4].map((id) => ({ id, gold: ["cat"] })),
    "m.jsonl": [1, 2].map((id) => ({ id, prediction: ["cat"] })),
  },
};

describe("coverage", () => {
  for (const [task, files] of Object.entries(partialExperiments)) {
    it(`is given for exactly the ${task} metrics that missing predictions leave unchanged`, async () => {
      const { sendRequest } = await openExperiment(files);
      const report = await sendRequest("report");
      const { metrics, coverage, missing } = report.models.m;
      assert.deepEqual([report.task, missing], [task, 2]);
      const predicted = (await sendRequest("report", undefined, { filter: "m" })).models.m;
      assert.deepEqual(predicted.coverage, {});
      const unchangedKeys = Object.keys(metrics).filter((key) => metrics[key] === predicted.metrics[key]);
      assert.deepEqual(coverage, Object.fromEntries(unchangedKeys.map((key) => [key, 0.5])));
      const [result] = await sendRequest("modelResults", { includeSlowMetrics: true });
      for (const key of unchangedKeys) assert.equal(result.coverage[key], 0.5);
    });
  }
});
