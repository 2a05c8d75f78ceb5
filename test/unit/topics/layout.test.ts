import assert from "node:assert/strict";
import * as fc from "fast-check";
import { computeWiggle, orderLayers, stackLayers } from "../../../src/core/layout/streamgraph.ts";
import { layOutTags } from "../../../src/core/layout/tag-cloud.ts";
import { layOutTicks } from "../../../src/core/layout/time-ticks.ts";
import { computeBinEdges, findSegmentBreakpoints, formatPeriod } from "../../../src/core/layout/timeline.ts";

const settings = { seed: 9, numRuns: 200 };
const createCurveArbitrary = (length: number) =>
  fc.array(fc.integer({ min: 0, max: 100 }), { minLength: length, maxLength: length });

describe("Laying out a stacked graph", () => {
  it("never cuts at a peak, and leaves no gap", async () => {
    const property = fc.property(fc.array(fc.nat(50), { minLength: 1, maxLength: 90, size: "max" }), (heights) => {
      const breakpoints = findSegmentBreakpoints(heights, 5);
      assert.deepEqual([breakpoints[0], breakpoints.at(-1)], [0, heights.length]);
      assert.ok(breakpoints.every((breakpoint, index) => index === 0 || breakpoint > breakpoints[index - 1]));
      for (const step of breakpoints.slice(1, -1).flatMap((breakpoint) => [breakpoint - 1, breakpoint])) {
        assert.ok(!(heights[step] > heights[step - 1] && heights[step] > heights[step + 1]));
      }
    });
    await fc.assert(property, settings);
  });

  it("has no partial step at either end", () => {
    for (let days = 1280; days < 1330; days++) {
      const edges = computeBinEdges("date", { from: Date.UTC(2019, 0, 9), to: Date.UTC(2019, 0, 9 + days) }, 90);
      const widths = edges.slice(1).map((edge, step) => edge - edges[step]);
      assert.ok(Math.min(...widths) > 0.85 * Math.max(...widths), `${days} days`);
    }
  });

  it("cuts in the valley between two bursts", () => {
    assert.deepEqual(findSegmentBreakpoints([1, 5, 9, 5, 2, 1, 1, 2, 6, 9, 4, 1], 2), [0, 6, 12]);
  });

  it("keeps words inside their layer and clear of each other", async () => {
    const tags = fc.array(
      fc.record({ width: fc.integer({ min: 1, max: 7 }), size: fc.integer({ min: 10, max: 30 }) }),
      { size: "medium" },
    );
    let total = 0;
    const property = fc.property(
      createCurveArbitrary(30),
      createCurveArbitrary(30),
      tags,
      (firstCurve, other, requestedTags) => {
        const [band] = stackLayers([firstCurve.map((thickness) => thickness + 60), other], 300);
        const positioned = layOutTags(requestedTags, { ...band, spacing: 10, left: 25, right: 270 }, 10);
        total += positioned.length;
        positioned.forEach(({ left, right, top, bottom, index, size }, at) => {
          assert.ok(
            left >= 25 && right <= 270 && right - left >= requestedTags[index].width * size && bottom - top >= size,
          );
          for (let point = Math.floor(left / 10); point <= Math.ceil(right / 10); point++) {
            assert.ok(top >= band.top[point] - 1e-9 && bottom <= band.bottom[point] + 1e-9);
          }
          for (const box of positioned.slice(0, at)) {
            assert.ok(Math.min(box.right - left, right - box.left, box.bottom - top, bottom - box.top) <= 1e-9);
          }
        });
      },
    );
    await fc.assert(property, settings);
    assert.ok(total > 1000, `only ${total} words were placed`);
  });

  it("never adds wiggle where all layers are equally alike", async () => {
    const property = fc.property(fc.array(createCurveArbitrary(12), { minLength: 1, maxLength: 8 }), (curves) => {
      const order = orderLayers(curves, () => 0.5);
      assert.deepEqual(order.toSorted(), [...curves.keys()]);
      assert.ok(computeWiggle(curves, order) <= computeWiggle(curves, [...curves.keys()]));
    });
    await fc.assert(property, settings);
  });

  it("puts like layers together", () => {
    const order = orderLayers(Array(4).fill([1, 1]), (first, second) => Number(first % 2 === second % 2));
    assert.equal(order[0] % 2, order[1] % 2);
  });

  it("keeps axis labels apart and inside the axis", async () => {
    const measureLabel = (label: string) => 7 * label.length;
    const [dayCounts, widths] = [fc.integer({ min: 1, max: 4000 }), fc.integer({ min: 150, max: 1500 })];
    const property = fc.property(
      fc.constantFrom("date", "number"),
      dayCounts,
      dayCounts,
      widths,
      (kind, firstDay, dayCount, width) => {
        const period = { from: Date.UTC(2019, 0, firstDay), to: Date.UTC(2019, 0, firstDay + dayCount) };
        const ticks = layOutTicks(kind, period, width, width / 60, measureLabel);
        assert.ok(ticks.length > 0);
        let previousRight = -1e-9;
        for (const { label, labelX } of ticks) {
          assert.ok(labelX - measureLabel(label) / 2 >= previousRight, label);
          previousRight = labelX + measureLabel(label) / 2;
        }
        assert.ok(previousRight <= width);
      },
    );
    await fc.assert(property, settings);
    const ticks = layOutTicks("date", { from: Date.UTC(2019, 7), to: Date.UTC(2020, 1) }, 600, 10, measureLabel);
    assert.deepEqual(
      ticks.map(({ label }) => label),
      ["Aug 2019", "Sep", "Oct", "Nov", "Dec", "2020", "Feb"],
    );
  });

  it("names a period as briefly as its ends allow", () => {
    const getPeriodName = (from: string, to: string) =>
      formatPeriod("date", { from: Date.parse(from), to: Date.parse(to) }).replace(/\s/g, " ");
    assert.deepEqual([getPeriodName("2019", "2020"), getPeriodName("2019-06", "2019-09")], ["2019", "Jun – Aug 2019"]);
    assert.equal(formatPeriod("number", { from: 1914, to: 1919 }), "1914–1918");
  });
});
