import assert from "node:assert/strict";
import * as fc from "fast-check";
import { assertClose, evaluateFiles, expectInputError, openExperiment } from "../support.ts";

const formatCsv = (gold: unknown[], predicted: unknown[]) =>
  `id,gold,prediction\n${gold.map((value, row) => `e${row},${value},${predicted[row]}\n`).join("")}`;
const createFiles = (gold: unknown[], predicted: unknown[], settings = {}) => ({
  "m.csv": formatCsv(gold, predicted),
  "x.offdiag.json": { examples: "m.csv", ...settings },
});
const asRegression = { task: "regression" };
const getMetrics = async (gold: unknown[], predicted: unknown[], scope = {}) =>
  (await evaluateFiles(createFiles(gold, predicted, asRegression), scope)).models.m.metrics;

describe("Recognising regression", () => {
  const createValuesEndingWith = (first: number, last: number) => [...Array(300).fill(first), last];
  const cases: [string, unknown[], unknown[], string, object?][] = [
    ["fractional predictions of whole numbers", [1, 2, 3], [1.5, 2, 3], "regression"],
    ["whole predictions of fractions", [1.5, 2, 3], [1, 2, 3], "regression"],
    ["whole numbers, however written", [1, 2, 3], ["1.0", "2e+00", 2], "classification"],
    ["whole numbers with a tolerance", [1, 2, 3], [1, 2, 2], "regression", { tolerance: 1 }],
    ["probabilities against 0 and 1", [0, 1, "1.0"], [0.2, 0.9, 1], "classification"],
    ["fractions past 1 against 0 and 1", [0, 1, 1], [0.2, 0.9, 1.1], "regression"],
    ["fractions within 0..1 against fractions", [0, 0.5, 1], [0.2, 0.9, 1], "regression"],
    ["a first fraction far down", createValuesEndingWith(2, 3), createValuesEndingWith(2, 2.5), "regression"],
    ["a first gold past 1 far down", createValuesEndingWith(1, 2), createValuesEndingWith(0.5, 0.5), "regression"],
    ["section numbers", ["2.1", "2.10", "3.1"], ["2.10", "2.10", "3.1"], "classification"],
    ["codes beside a word", ["4.1", "4.2", "other"], ["4.1", "4.1", "4.2"], "classification"],
    ["lists of one", [1, 2, 3], ["[1.5]", "[2.25]", "[3.0]"], "regression"],
    ["tensors", [1, 2, 3], ["tensor(1.5)", "tensor([2.25])", "np.float32(3.0)"], "regression"],
  ];
  for (const [name, gold, predicted, task, settings] of cases)
    it(`takes ${name} for ${task}`, async () =>
      assert.equal((await evaluateFiles(createFiles(gold, predicted, settings))).task, task));

  it("reads decimal commas", async () => {
    const report = await evaluateFiles({ "m.csv": "gold;prediction\n1,5;2\n2,5;2,25\n" });
    assertClose(report.models.m.metrics.mae, 0.375);
  });

  it("rejects a non-numeric value and an infinity at their lines", async () => {
    assert.match(
      (await expectInputError(createFiles([1, 2, 3], [1.5, "oops", 2.5]))).message,
      /m\.csv.*3.*"oops".*not a number/,
    );
    assert.match((await expectInputError(createFiles([1.5, "oops", 3], [1.25, 2, 2.5]))).message, /m\.csv.*3.*"oops"/);
    const bracketed = createFiles([1.5, "(2.5)", "(3.5)"], [1.25, "(2.1)", "(3.1)"]);
    assert.match((await expectInputError(bracketed)).message, /"\(2\.5\)".*not a number/);
    assert.match(
      (await expectInputError(createFiles([1, 2, 3], [1.5, 2, "inf"]))).message,
      /m\.csv.*4.*"inf".*too large/,
    );
  });
});

describe("Regression metrics", () => {
  const gold = [1, 2, 2, 4, 6];
  const predicted = [1.5, 1.5, 3, 5, 4];
  const expected = {
    mae: 1,
    rmse: Math.sqrt(1.3),
    r2: 1 - 6.5 / 16,
    pearson: 9.5 / Math.sqrt(16 * 9.5),
    spearman: 7.75 / 9.5,
  };

  for (const offset of [0, 1e9, -1e14]) {
    it(`are right for values around ${offset}`, async () => {
      const shiftValues = (values: number[]) => values.map((value) => value + offset);
      const { sendRequest } = await openExperiment(createFiles(shiftValues(gold), shiftValues(predicted)));
      const { metrics } = (await sendRequest("report")).models.m;
      for (const [key, value] of Object.entries(expected)) assertClose(metrics[key], value);
      assertClose((await sendRequest("summaryMetrics")).metrics.r2, expected.r2);
    });
  }

  it("keep their digits in a narrow band far from the other examples", async () => {
    const createLargePredictions = (values: number[]) => [...Array(9).fill(0.5), ...values.map((value) => value + 1e9)];
    const { sendRequest } = await openExperiment(
      createFiles(createLargePredictions(gold), createLargePredictions(predicted)),
    );
    const scope = { filter: "gold > 1" };
    assertClose((await sendRequest("report", undefined, scope)).models.m.metrics.r2, expected.r2);
    assertClose((await sendRequest("summaryMetrics", undefined, scope)).metrics.r2, expected.r2);
  });

  it("give the header the same R² where a filter keeps one gold value", async () => {
    const { sendRequest } = await openExperiment(
      createFiles([0.1, 0.2, 0.2, 0.3, 3.4, 3.4, 3.4], [0, 0, 0, 0, 1.5, 2, 3]),
    );
    assert.equal((await sendRequest("summaryMetrics", undefined, { filter: "gold = 3.4" })).metrics.r2, 0);
  });

  it("follow scikit-learn and SciPy where a side is constant", async () => {
    const constant = await getMetrics([0.1, 0.1, 0.1], [0.2, 0.3, 0.1]);
    assert.deepEqual([constant.r2, constant.pearson, constant.spearman], [0, null, null]);
    assert.equal((await getMetrics([0.1, 0.1], [0.1, 0.1])).r2, 1);
    assert.equal((await getMetrics([1, 2, 3], [0.7, 0.7, 0.7])).pearson, null);
    assert.equal((await getMetrics([1], [2])).r2, null);
    assert.deepEqual(Object.values(await getMetrics(["", ""], [1.5, 2])), Array(5).fill(null));
  });

  it("leave out examples with no gold or no prediction, and count the second as wrong", async () => {
    const { sendRequest } = await openExperiment({
      "gold.csv": "id,gold\na,1\nb,2\nc,\nd,4\ne,-999\n",
      "m.csv": "id,prediction\nb,2.5\na,1.5\nc,9\ne,1\n",
      "x.offdiag.json": { examples: "gold.csv", models: { m: "m.csv" }, unlabelled: [-999], tolerance: 0.5 },
    });
    const { models, warnings } = await sendRequest("report");
    assert.deepEqual([models.m.metrics.mae, models.m.missing], [0.5, 1]);
    assert.match(warnings[0], /no prediction for 1 example, such as "d"/);
    const { errors, unscored } = await sendRequest("summaryMetrics");
    assert.deepEqual([errors, unscored], [1, 2]);
  });
});

describe("Exploring a regression", () => {
  it("counts an error equal to the tolerance as right, and lists the largest errors first", async () => {
    const { sendRequest } = await openExperiment(createFiles([1, 1, 1, 5], [1.1, 1.2, -2, 5], { tolerance: 0.1 }));
    const getIds = async (focus?: string) =>
      (await sendRequest("examples", { focus, start: 0, count: 9 })).examples.map(({ id }: any) => id);
    assert.deepEqual(await getIds(), ["e2", "e1", "e0", "e3"]);
    assert.deepEqual(await getIds("m"), ["e0", "e3"]);
    assert.deepEqual(await getIds("m.residual < 0"), ["e1", "e0"]);
    assert.deepEqual(await getIds("m.error > 1"), ["e2"]);
  });

  it("shows enough digits to distinguish large values", async () => {
    const { sendRequest } = await openExperiment(createFiles([1e9, 1e9 + 4], [1e9 + 1.25, 1e9 + 4]));
    assert.equal((await sendRequest("example", { id: "e0" })).prediction, "1000000001.25");
  });

  it("writes a minus as the other metrics do", async () => {
    const { gold, prediction } = await (await openExperiment(createFiles([-1], [-0.25]))).sendRequest("example", {
      id: "e0",
    });
    assert.deepEqual([gold, prediction], ["−1", "−0.25"]);
  });

  it("puts in each bin and band exactly the examples that its query selects", async () => {
    const tenths = fc.integer({ min: -60, max: 60 });
    const data = fc.tuple(
      fc.array(fc.tuple(tenths, tenths), { minLength: 1, maxLength: 15 }),
      fc.constantFrom(0, 1e9),
      fc.constantFrom(10, 1e8),
    );
    const property = fc.property(data, async ([pairs, offset, divisor]) => {
      const [gold, predicted] = [0, 1].map((side) => pairs.map((pair) => offset + pair[side] / divisor));
      const { sendRequest } = await openExperiment(createFiles(gold, predicted, asRegression));
      const { fit, residuals, bands } = await sendRequest("regressionCharts");
      const createBinQuery = (name: string, edges: number[], bin: number) =>
        `${name} >= ${edges[bin]} AND ${name} < ${edges[bin + 1]}`;
      for (const [{ x, y, xEdges, yEdges, counts }, across, up] of [
        [fit, "gold", "m.prediction"],
        [residuals, "m.prediction", "m.residual"],
      ]) {
        assert.equal(
          counts.reduce((total: number, count: number) => total + count),
          pairs.length,
        );
        for (const [cell, count] of counts.entries())
          assert.equal(
            await sendRequest("count", {
              query: `${createBinQuery(across, xEdges, x[cell])} AND ${createBinQuery(up, yEdges, y[cell])}`,
            }),
            count,
          );
      }
      for (const { query, count, wrongQuery, wrong } of bands)
        assert.deepEqual(
          [await sendRequest("count", { query }), await sendRequest("count", { query: wrongQuery })],
          [count, wrong],
        );
    });
    await fc.assert(property, { seed: 5, numRuns: 30 });
  });

  it("explains a prediction by one column of weights", async () => {
    const { sendRequest } = await openExperiment({
      ...createFiles([1], [1.5], { models: { m: { predictions: "m.csv", features: "f.jsonl", weights: "w.csv" } } }),
      "f.jsonl": [{ id: "e0", features: { good: 2 } }],
      "w.csv": "feature,weight\ngood,0.75\n",
    });
    assert.equal((await sendRequest("explanation", { row: 0, label: "higher" })).features[0].contribution, 1.5);
  });
});
