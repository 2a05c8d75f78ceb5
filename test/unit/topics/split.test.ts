import assert from "node:assert/strict";
import * as fc from "fast-check";
import { computeSum } from "../../../src/core/metrics/metric.ts";
import { createWordQuery, joinWithAnd } from "../../../src/core/query/build.ts";
import { openExperiment } from "../support.ts";

const formatDate = (day: number) => new Date(Date.UTC(2021, 0, day)).toISOString().slice(0, 10);

async function openRows(rows: object[], topics = {}) {
  const experiment = { examples: "rows.jsonl", columns: { text: "text", time: "date" }, topics };
  return openExperiment({ "rows.jsonl": rows, "a.offdiag.json": experiment });
}

/** Rows in two wards. In ward "a", 60% of the women and 50% of the men have "ankle", and only women have "netball". */
function createInjuryRows() {
  return Array.from({ length: 400 }, (_, row) => {
    const [index, isFemale] = [Math.floor(row / 2), row % 2 === 0];
    const bodyPart = index % 10 < (isFemale ? 6 : 5) ? "ankle" : ["ear", "forearm", "child’s knee"][index % 3];
    return {
      date: formatDate(row % 360),
      ward: index < 100 ? "a" : "b",
      sex: isFemale ? "female" : "male",
      text: index < 100 ? `hurt ${bodyPart}${isFemale && index % 4 === 0 ? " netball" : ""}` : "deep cut",
      remark: `${["left ear", "left earlobe", "forearm"][row % 3]} was seen by the nurse, case number ${row} of the year`,
    };
  });
}

describe("A split layer", () => {
  it("has groups that sum to the layer within the filter and the zoomed period, largest first", async () => {
    const optional = <Value>(arbitrary: fc.Arbitrary<Value>) => fc.option(arbitrary, { freq: 8 });
    const rowArbitrary = fc.record({
      date: optional(fc.integer({ min: 1, max: 360 }).map(formatDate)),
      ward: fc.constantFrom("a", "a", "b"),
      product: optional(fc.nat(24).map((index) => `tool or toy ${index}`)),
      age: optional(fc.nat(90)),
      floor: optional(fc.nat(9)),
      text: fc.constantFrom("hurt ankle", "deep cut"),
      gold: optional(fc.constantFrom("yes", "no")),
      prediction: fc.constantFrom("yes", "no"),
    });
    const property = fc.asyncProperty(
      fc.array(rowArbitrary, { minLength: 120, maxLength: 160 }),
      fc.option(fc.constant({ from: Date.UTC(2021, 2), to: Date.UTC(2021, 8) }), { nil: undefined, freq: 2 }),
      fc.constantFrom(undefined, "word(ankle)"),
      async (rows, window, filter) => {
        const { sendRequest } = await openRows(rows);
        for (const by of ["product", "age", "floor", "gold", "rows"]) {
          const request = { by: "ward", split: { layer: "a", by }, window };
          const { layers: groups, zoomedPeriod } = await sendRequest("topicGraph", request, { filter });
          assert.equal(zoomedPeriod === undefined, window === undefined);
          const periodQuery =
            zoomedPeriod &&
            `date >= ${new Date(zoomedPeriod.from).toISOString()} AND date < ${new Date(zoomedPeriod.to).toISOString()}`;
          const countRows = (query: string) => sendRequest("count", { query: joinWithAnd(query, periodQuery, filter) });
          const sizes = groups.map(({ documents }: any) => documents);
          assert.equal(computeSum(sizes), await countRows("ward = a"), by);
          for (const { query, documents } of groups) assert.equal(await countRows(query), documents, query);
          const namedSizes = groups.at(-1).name.endsWith("other values)") ? sizes.slice(0, -1) : sizes;
          assert.deepEqual(
            namedSizes,
            namedSizes.toSorted((first: number, second: number) => second - first),
          );
          assert.ok(groups.length <= 10);
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 12 });
  });

  it("starts with its largest group, though that value is rare in the other layers, and names the remainder", async () => {
    const rows = Array.from({ length: 1430 }, (_, row) => ({
      date: formatDate(row % 360),
      text: "hurt ankle",
      ward: row < 30 ? "a" : "b",
      product: row < 8 ? "trampoline" : row === 8 ? null : `product ${row % 70}`,
    }));
    const { sendRequest } = await openRows(rows);
    const { layers } = await sendRequest("topicGraph", { by: "ward", split: { layer: "a", by: "product" } });
    const sizes = layers.map(({ name, documents }: any) => [name, documents]);
    assert.deepEqual(
      [sizes[0], ...sizes.slice(-2)],
      [
        ["trampoline", 8],
        ["(missing)", 1],
        ["(14 other values)", 14],
      ],
    );
  });

  it("has a group for the blanks of a number column", async () => {
    const { sendRequest } = await openRows(
      createInjuryRows().map((row, index) => ({ ...row, age: index % 2 ? null : index })),
    );
    for (const [request, blankCount] of [
      [{ by: "ward", split: { layer: "a", by: "age" } }, 100],
      [{ by: "age" }, 200],
    ]) {
      const { layers, unassigned } = await sendRequest("topicGraph", request);
      assert.deepEqual([layers.find(({ name }: any) => name === "(missing)").documents, unassigned], [blankCount, 0]);
    }
  });

  it("lists a shared word in both groups, and calls only an exclusive word distinctive", async () => {
    const { sendRequest } = await openRows(createInjuryRows());
    const { layers } = await sendRequest("topicGraph", { by: "ward", split: { layer: "a", by: "sex" } });
    const [female, male] = ["female", "male"].map((sex) => layers.find(({ name }: any) => name === sex));
    assert.deepEqual(
      [female, male].map(({ countedKeywords }) => [countedKeywords.texts[1], countedKeywords.counts[1]]),
      [
        ["ankle", 60],
        ["ankle", 50],
      ],
    );
    for (const { keywords } of [...female.segments, ...male.segments].filter(({ documents }) => documents > 10)) {
      assert.equal(keywords.texts[1], "ankle");
    }
    assert.deepEqual(female.distinctive, { texts: ["netball"], counts: [25], otherFractions: [0] });
    assert.deepEqual(male.distinctive.texts, []);
  });

  it("counts for each keyword the documents that its query lists", async () => {
    const japaneseRows = createInjuryRows().map((row, index) => ({
      ...row,
      text: ["東京都の病院", "京都の病院", "iPhoneの画面", "雨"][Math.floor(index / 2) % 4],
    }));
    const cases = [
      [createInjuryRows(), {}, "child's"],
      [createInjuryRows(), { phrases: true }, "hurt ear"],
      [createInjuryRows(), { wordsFrom: "remark" }, "ear"],
      [japaneseRows, {}, "京都"],
    ] as const;
    for (const [rows, options, expectedKeyword] of cases) {
      const { sendRequest } = await openRows(rows);
      const { layers, source } = await sendRequest("topicGraph", {
        by: "ward",
        split: { layer: "a", by: "sex" },
        ...options,
      });
      for (const { query, countedKeywords } of layers) {
        assert.ok(countedKeywords.texts.includes(expectedKeyword), expectedKeyword);
        for (const [index, text] of countedKeywords.texts.entries()) {
          const keywordQuery = joinWithAnd(query, createWordQuery(source.match, text, source.column));
          assert.equal(
            await sendRequest("count", { query: keywordQuery }),
            countedKeywords.counts[index],
            keywordQuery,
          );
        }
      }
    }
  });
});

describe("Layers by a field", () => {
  it("keep a frequent word among the first keywords of each layer that uses it", async () => {
    const { layers } = await (await openRows(createInjuryRows())).sendRequest("topicGraph", { by: "sex" });
    for (const { name, keywords } of layers) assert.ok(keywords.slice(0, 5).includes("ankle"), name);
    assert.equal(layers.length, 2);
  });
});

describe("Layers by a column with more than 60 values", () => {
  it("hold every document, with a named remainder", async () => {
    const { sendRequest } = await openRows(
      createInjuryRows().map((row, index) => ({ ...row, product: `p${index % 100}` })),
    );
    const { layers, unassigned } = await sendRequest("topicGraph", { by: "product" });
    assert.deepEqual(
      [layers.length, computeSum(layers.map(({ documents }: any) => documents)), unassigned],
      [60, 400, 0],
    );
    const { name, documents, query } = layers.at(-1);
    assert.deepEqual([name, documents, await sendRequest("count", { query })], ["(41 other values)", 164, 164]);
  });
});
