import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { getEvaluatedFeatures } from "../../../src/analyses/blame/firings.ts";
import { getGroupCounts } from "../../../src/analyses/blame/group-counts.ts";
import { createIdentityGrouping } from "../../../src/analyses/blame/grouping.ts";
import { assertClose, openExperiment } from "../support.ts";
import { createBlameFiles, createFeatureCode, runBlame } from "./experiment.ts";
import { createQuestionFiles, featureCode, findLineNumber } from "./questions.ts";

const code = createFeatureCode("word={w}", "is_long");
const rows = [
  { gold: "neg", prediction: "pos", features: { "word=fine": 1, is_long: 1 } },
  { gold: "pos", prediction: "pos", features: { "word=good": 1, is_long: 1 } },
  { gold: "pos", prediction: "pos", features: { "word=odd": 1, is_long: 1 } },
  { gold: "neg", prediction: "neg", features: { "word=fine": 1 } },
];
const weights = "feature,weight\n(intercept),-1\nword=fine,0.5\nword=good,3\nis_long,1.5\n";

describe("Blame", () => {
  it("counts a line's firings, and what a binary model with an intercept would do without it", async () => {
    const { lines, reproduces } = await runBlame(code, rows, weights);
    const statistics = lines.map(({ line, fires, errors, fixes, breaks }: any) => [line, fires, errors, fixes, breaks]);
    assert.ok(reproduces);
    assert.deepEqual(statistics, [
      [3, 4, 1, 0, 0],
      [4, 3, 1, 1, 1],
    ]);
    assertClose(lines[1].lift, 4 / 3);
    assertClose(lines[0].blame, 0.25);
    assertClose(lines[1].blame, 0.75);
  });

  it("says nothing of a removal where the weights are not the whole model", async () => {
    const { lines, sendRequest } = await runBlame(code, rows, weights.replace("(intercept),-1\n", ""));
    assert.deepEqual([lines[1].fixes, lines[1].misled], [undefined, 1]);
    await assert.rejects(sendRequest("count", { query: lines[1].queries.fixes }), /reproduce the predictions of m/);
  });

  it("does not let a label with no weights win", async () => {
    const { reproduces, lines } = await runBlame(
      code,
      [...rows.slice(0, 2), { gold: "other", prediction: "neg", features: { "word=fine": 1 } }],
      "feature,neg,pos\nword=fine,-1,-2\nword=good,-2,-1\nis_long,-3,-1\n",
    );
    assert.deepEqual([reproduces, lines[1].fixes, lines[1].breaks], [true, 1, 0]);
  });

  it("shares errors by a model's own contributions, and otherwise counts those above the base rate", async () => {
    const attributed = await runBlame(
      code,
      rows.map((row) => ({ ...row, contributions: { "word=fine": -1, is_long: 2 } })),
    );
    assert.deepEqual(
      attributed.lines.map(({ blame }: any) => blame),
      [0, 1],
    );
    assert.deepEqual(
      (await runBlame(code, rows)).lines.map(({ blame }: any) => blame),
      [0, 0.25],
    );
  });

  it("follows the filter, and leaves out the map of features on request", async () => {
    const { sendRequest, features } = await runBlame(code, rows, weights);
    const filtered = await sendRequest("blame", undefined, { filter: "gold = neg" });
    assert.equal(features, undefined);
    assert.deepEqual([filtered.lines[1].fires, filtered.lines[1].lift], [1, 2]);
    assert.deepEqual(filtered.features.is_long, { file: "features.py", line: 4 });
  });

  it("agrees with scoring each example again without the line, and so do its queries", async () => {
    const names = ["word=a", "word=b", "word=c", "is_long"];
    const labels = ["x", "y", "z"];
    const numbers = (length: number, min: number) =>
      fc.array(fc.integer({ min, max: 3 }), { minLength: length, maxLength: length });
    const table = fc.array(numbers(3, -3), { minLength: 5, maxLength: 5 });
    const examples = fc.array(numbers(4, 0), { minLength: 6, maxLength: 20 });
    await fc.assert(
      fc.property(table, examples, async ([intercepts, ...byName], values) => {
        const predictLabel = (row: number[], without = /^$/) => {
          const scores = intercepts.map((start, label) =>
            row.reduce((sum, value, at) => sum + (without.test(names[at]) ? 0 : value * byName[at][label]), start),
          );
          return labels[scores.indexOf(Math.max(...scores))];
        };
        const inputRows = values.map((row, index) => ({
          gold: labels[index % 3],
          prediction: predictLabel(row),
          features: Object.fromEntries(names.map((name, at) => [name, row[at]])),
        }));
        const serialized = [
          ["feature", ...labels],
          ["(intercept)", ...intercepts],
          ...names.map((name, at) => [name, ...byName[at]]),
        ];
        const { lines, sendRequest } = await runBlame(code, inputRows, serialized.join("\n"));
        for (const [index, without] of [/^word=/, /^is_long/].entries()) {
          const countChanged = (from: boolean) =>
            inputRows.filter(
              ({ gold, prediction }, row) =>
                (gold === prediction) === from && (gold === predictLabel(values[row], without)) !== from,
            ).length;
          assert.deepEqual([lines[index].fixes, lines[index].breaks], [countChanged(false), countChanged(true)]);
          for (const [statistic, query] of Object.entries(lines[index].queries))
            assert.equal(await sendRequest("count", { query }), lines[index][statistic], statistic);
        }
      }),
      { seed: 6, numRuns: 15 },
    );
  });

  it("counts firings and errors in a task with no labels", async () => {
    const numbers = rows.map(({ features }, row) => ({ gold: "1.5", prediction: row === 0 ? "9.5" : "1.5", features }));
    const files = createBlameFiles(code, numbers, weights);
    const { sendRequest } = await openExperiment({
      ...files,
      "run.offdiag.json": { ...files["run.offdiag.json"], tolerance: 1 },
    });
    const { fires, errors, fixes, address } = (await sendRequest("blamedLines")).lines[1];
    const { worst, weights: topWeights } = await sendRequest("lineDetail", { address });
    assert.deepEqual([fires, errors, fixes, worst[0].id, topWeights[0].weight], [3, 1, undefined, "e0", 1.5]);
  });

  it("judges a feature of a token by that token", async () => {
    const features = {
      names: ["title", "short"],
      offsets: Uint32Array.of(0, 3, 4),
      codes: Int32Array.of(0, 1, 1, 0),
      values: Float64Array.of(1, 1, 1, 1),
      tokens: Int32Array.of(0, 0, 2, 1),
    };
    const tagging = {
      labels: ["O", "B-PER"],
      offsets: Uint32Array.of(0, 3, 5),
      gold: Int32Array.of(1, 0, 0, 0, 1),
      predicted: Int32Array.of(1, 0, 1, 0, 1),
    };
    const model: any = { loadFeatureData: async () => ({ features, sources: new Map() }) };
    const evaluated = await getEvaluatedFeatures(model, { outcomeCodes: Uint8Array.of(0, 1), tagging } as any);
    const counts = getGroupCounts(evaluated, Uint32Array.of(0, 1), createIdentityGrouping(2));
    const [title, short] = [0, 1].map((feature) => counts.getStatistics(feature));
    assert.deepEqual([counts.units, title.fires, title.errors, short.fires, short.errors], [5, 2, 0, 2, 1]);
    assertClose(short.lift ?? 0, 2.5);
  });
});

describe("A line in a query", () => {
  const quantity = findLineNumber("mentions_quantity");

  it("keeps its examples through edits when named by what it writes, and is the present line by number", async () => {
    const { sendRequest, engine, directory } = await openExperiment(createQuestionFiles());
    const countByAddress = (address: string) => sendRequest("count", { query: `line("${address}")` });
    assert.equal(await countByAddress(`features.mjs:${quantity}`), 24);

    await engine.editSources([{ file: join(directory, "features.mjs"), text: `\n${featureCode}` }]);
    const { line, address } = (await sendRequest("blamedLines")).lines.at(-1);
    assert.deepEqual([line, address], [quantity + 1, "features.mjs:mentions_quantity"]);
    assert.deepEqual([await countByAddress(address), await countByAddress(`features.mjs:${quantity + 1}`)], [24, 24]);
    assert.equal(await countByAddress(`features.mjs:${quantity}`), 0);
    await assert.rejects(countByAddress("features.mjs:1"), /No feature is made at "features.mjs:1"/);
  });

  it("may give the end of a path, unless two files end alike", async () => {
    const { "features.py": _, ...files } = createBlameFiles("", rows);
    const { sendRequest } = await openExperiment({
      ...files,
      "a/features.py": createFeatureCode("word={w}"),
      "b/features.py": createFeatureCode("is_long"),
    });
    assert.equal(await sendRequest("count", { query: "line(features.py:is_long)" }), 3);
    await assert.rejects(sendRequest("count", { query: "line(features.py:3)" }), /a\/features.py or b\/features.py/);
  });

  it("moves with the code even where the features file gave its location", async () => {
    const sources = { "word=fine": "features.py:2", "word=good": "features.py:2", "word=odd": "features.py:2" };
    const { sendRequest, engine, directory } = await runBlame(
      "x = 1\nembed(x)\n",
      rows.map((row) => ({ ...row, sources })),
    );
    await engine.editSources([{ file: join(directory, "features.py"), text: "\n\nx = 1\nembed(x)\n" }]);
    const { lines, untraced } = await sendRequest("blamedLines");
    assert.deepEqual([lines.length, lines[0].line, lines[0].pattern, untraced], [1, 4, "word={}", 1]);
  });
});

describe("The details of blame", () => {
  it("give a line's firings by label, its weights and its worst examples", async () => {
    const { sendRequest } = await openExperiment(createQuestionFiles());
    const { labels, weights, worst } = await sendRequest("lineDetail", { address: "features.mjs:mentions_quantity" });
    assert.deepEqual(
      labels.map(({ label, fires, errors }: any) => [label, fires, errors]),
      [
        ["NUM", 12, 0],
        ["ENTY", 12, 12],
      ],
    );
    assert.equal(await sendRequest("count", { query: labels[1].queries.errors }), 12);
    assert.equal(weights[0].label, "NUM");
    assert.match(worst[0].text, /language/);
  });

  it("rank features by the errors that they push toward, by search and by line", async () => {
    const { sendRequest } = await openExperiment(createQuestionFiles());
    const names = async (request: object) =>
      (await sendRequest("featureRanking", { count: 9, ...request })).features.map(({ name }: any) => name);
    assert.equal((await names({}))[0], "mentions_quantity");
    assert.deepEqual(await names({ search: "WHO", order: "fires" }), ["word=who", "first=who"]);
    assert.deepEqual(await names({ line: "features.mjs:first={}", order: "fires" }), [
      "first=what",
      "first=how",
      "first=who",
    ]);
  });

  it("give a line with one feature the blame of that feature", async () => {
    const { sendRequest } = await openExperiment(createQuestionFiles());
    const { features } = await sendRequest("featureRanking", { count: 1 });
    assertClose((await sendRequest("blamedLines")).lines.at(-1).blame, features[0].blame);
  });

  it("say where a label's examples were lost", async () => {
    const { sendRequest } = await openExperiment(createQuestionFiles());
    const { gold, matched, falseNegativeLabels, falsePositiveLabels } = await sendRequest("labelStatistics", {
      label: "ENTY",
    });
    assert.deepEqual(
      [gold.count, matched, falseNegativeLabels[0].label, falseNegativeLabels[0].count, falsePositiveLabels],
      [24, 12, "NUM", 12, []],
    );
    assert.equal(await sendRequest("count", { query: falseNegativeLabels[0].query }), 12);
  });
});
