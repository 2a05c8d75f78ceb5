import assert from "node:assert/strict";
import * as fc from "fast-check";
import { assertClose, openExperiment } from "../support.ts";

/** Rows are written as the gold and then each model's prediction, with the number of copies. */
function createExperiment(kinds: [string, number][]) {
  const models = [..."abc"].slice(0, kinds[0][0].split(",").length - 1).map((name) => `pred_${name}`);
  return openExperiment({
    "data.csv": `gold,${models}\n${kinds.map(([row, copies]) => `${row}\n`.repeat(copies)).join("")}`,
  });
}

const pair = { a: "pred_a", b: "pred_b" };
const small: [string, number][] = [
  ["x,x,x,x", 20],
  ["y,y,x,x", 9],
  ["y,x,y,x", 1],
  ["x,y,y,", 3],
  [",x,x,x", 2],
];

function assertInterval([low, high]: number[], centre: number, error: number) {
  assertClose(low, centre - 1.96 * error, 0.3 * error);
  assertClose(high, centre + 1.96 * error, 0.3 * error);
}

describe("comparing models", () => {
  it("tests every pair, with Holm's adjustment", async () => {
    const tests = await (await createExperiment(small)).sendRequest("pairTests");
    assert.deepEqual(
      tests.map(({ a_only, b_only }: any) => [a_only, b_only]),
      [
        [9, 1],
        [9, 0],
        [1, 0],
      ],
    );
    assertClose(tests[0].mcnemar_p, 22 / 1024);
    [44 / 1024, 6 / 512, 1].forEach((expected, index) => void assertClose(tests[index].holm_p, expected));
  });

  it("divides the scored examples by who gets them right", async () => {
    const models = ["pred_a", "pred_b", "pred_c"];
    assert.deepEqual(await (await createExperiment(small)).sendRequest("agreement", { models, limit: 3 }), {
      models,
      sets: [
        { right: [true, true, true], examples: 20 },
        { right: [true, false, false], examples: 9 },
        { right: [false, false, false], examples: 3 },
      ],
      setCount: 4,
      scored: 33,
    });
  });

  it("takes the difference of the matrices that the report gives", async () => {
    const row = fc.tuple(fc.constantFrom("x", "y", "z", ""), ...[1, 2].map(() => fc.constantFrom("x", "y", "w", "")));
    await fc.assert(
      fc.property(fc.array(row, { size: "medium" }), async (rows) => {
        const { sendRequest } = await createExperiment([
          ["x,x,x", 1],
          ...rows.map((cells): [string, number] => [`${cells}`, 1]),
        ]);
        const { pred_a, pred_b } = (await sendRequest("report")).models;
        for (const { gold, predicted, a, b, isRight } of await sendRequest("matrixDifference", pair)) {
          assert.deepEqual([a, isRight], [pred_a.confusion[gold][predicted] ?? 0, gold === predicted]);
          pred_a.confusion[gold][predicted] = b;
          if (b === 0) delete pred_a.confusion[gold][predicted];
        }
        assert.deepEqual(pred_a.confusion, pred_b.confusion);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it("gives the intervals that theory expects, and pairs the models", async () => {
    const { sendRequest } = await createExperiment([
      ["x,x,x", 1400],
      ["y,x,y", 60],
      ["y,y,x", 20],
      ["y,x,x", 520],
    ]);
    const intervals = await sendRequest("intervals");
    assertInterval(intervals[0].accuracy, 0.71, Math.sqrt((0.71 * 0.29) / 2000));
    assert.deepEqual(await sendRequest("intervals"), intervals);

    // Unpaired, a difference of 0.02 would be within noise.
    const differences = await sendRequest("pairedBootstrap", pair);
    const { a, b, interval, p, test } = differences.find(({ key }: any) => key === "accuracy");
    assert.deepEqual([a, b, p, test], [0.71, 0.73, (await sendRequest("pairTests"))[0].p, "McNemar"]);
    assert.equal(differences.find(({ key }: any) => key === "micro_f1").p, 2 / 1001);
    assertInterval(interval, 0.02, Math.sqrt((0.04 - 0.02 ** 2) / 2000));
  });

  it("finds no difference between equal models, and nothing in no examples", async () => {
    const { sendRequest } = await createExperiment([
      ["x,x,x", 9],
      ["y,x,x", 4],
      ["y,y,y", 5],
    ]);
    for (const { interval, p } of await sendRequest("pairedBootstrap", pair))
      assert.deepEqual([interval, p], [[0, 0], 1]);
    const [first] = await sendRequest("pairedBootstrap", pair, { filter: 'gold = "z"' });
    assert.deepEqual(first, { key: "accuracy", a: null, b: null, p: null, test: "McNemar" });
  });

  for (const count of [1000, 30_000]) {
    it(`resamples ${count} examples of a task with no profiles`, async () => {
      // The errors rise through the file, which blocks of neighbours would mistake for variance.
      const rows = Array.from({ length: count }, (_, row): [string, number] => [
        `${row}.5,${row + 0.5 + row / count},0.25`,
        1,
      ]);
      const [intervals] = await (await createExperiment(rows)).sendRequest("intervals");
      assertInterval(intervals.mae, (count - 1) / count / 2, Math.sqrt(1 / 12 / count));
    });
  }
});
