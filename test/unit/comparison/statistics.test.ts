import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createRowRange } from "../../../src/core/collections/rows.ts";
import { computeMean, computeSum } from "../../../src/core/metrics/metric.ts";
import { computeBootstrapPValue, computePercentileInterval } from "../../../src/core/statistics/bootstrap.ts";
import { computeJointPartition } from "../../../src/core/statistics/joint-partition.ts";
import { createMultinomialSampler } from "../../../src/core/statistics/multinomial.ts";
import { createSeededRandom } from "../../../src/core/statistics/random.ts";
import { applyHolmCorrection } from "../../../src/core/statistics/significance.ts";
import { assertClose } from "../support.ts";

describe("resampling", () => {
  it("always draws as many as there are, and none from an empty cell", async () => {
    await fc.assert(
      fc.property(fc.array(fc.oneof(fc.nat(3), fc.nat(5_000_000))), (sizes) => {
        const counts = createMultinomialSampler(Uint32Array.from(sizes), createSeededRandom(1))();
        assert.equal(computeSum(counts), computeSum(sizes));
        assert.ok(sizes.every((size, cell) => size > 0 || counts[cell] === 0));
      }),
      { seed: 1 },
    );
  });

  it("has the multinomial's means and variances", () => {
    for (const sizes of [
      [1, 1],
      [1, 2, 7],
      [1, 40, 3000, 900_000],
    ]) {
      const draw = createMultinomialSampler(Uint32Array.from(sizes), createSeededRandom(2));
      const draws = Array.from({ length: 5000 }, () => [...draw()]);
      sizes.forEach((size, cell) => {
        const variance = size * (1 - size / computeSum(sizes));
        assertClose(computeMean(draws.map((counts) => counts[cell])), size, 4 * Math.sqrt(variance / draws.length));
        assertClose(computeMean(draws.map((counts) => (counts[cell] - size) ** 2)) / variance, 1, 0.08);
      });
    }
  });

  it("finds joint cells, however many codes there could be", async () => {
    const pairs = fc.array(fc.tuple(fc.integer({ min: -1, max: 3 }), fc.integer({ min: -1, max: 3 })));
    await fc.assert(
      fc.property(pairs, fc.constantFrom(4, 10_000_000), (rows, count) => {
        const codings = [0, 1].map((side) => ({ codeByRow: rows.map((pair) => pair[side]), count }));
        const { sizes, firstRows } = computeJointPartition(codings, createRowRange(rows.length));
        const keys = rows.map(String);
        assert.deepEqual(
          Array.from(firstRows, (row, cell) => [keys[row], sizes[cell]]),
          [...new Set(keys)].map((key) => [key, keys.filter((other) => other === key).length]),
        );
      }),
      { seed: 1 },
    );
  });

  it("reads intervals and p from the resamples in which a metric is defined", () => {
    const values = Float64Array.from([NaN, ...Array(41).keys()], (value) => value - 2);
    assert.deepEqual(computePercentileInterval(values), [-1, 37]);
    assert.equal(computeBootstrapPValue(values), 8 / 42);
    assert.equal(computeBootstrapPValue(new Float64Array(9)), 1);
    assert.equal(computePercentileInterval(Float64Array.of(NaN)), undefined);
  });
});

describe("Holm's adjustment", () => {
  it("steps down, never falls, and stops at 1", () => {
    assert.deepEqual(applyHolmCorrection([0.01, 0.04, 0.03, 0.005]), [0.03, 0.06, 0.06, 0.02]);
    assert.deepEqual(applyHolmCorrection([0.9, 0.6]), [1, 1]);
  });
});
