import assert from "node:assert/strict";
import * as fc from "fast-check";
import { findMaxWeightAssignment } from "../../../src/core/metrics/assignment.ts";
import { assertClose, evaluateFiles } from "../support.ts";

type Entities = number[][];

const sumValues = (values: number[]) => values.reduce((a, b) => a + b, 0);
const divideOrZero = (a: number, b: number) => (b ? a / b : 0);
const computeF1 = (p: number, r: number) => divideOrZero(2 * p * r, p + r);
const countCommon = <T>(a: T[], b: T[]) => a.filter((each) => b.includes(each)).length;
const listPairs = (mentions: number[]) =>
  mentions.flatMap((a) => mentions.filter((b) => a < b).map((b) => `${a} ${b}`));
const listLinks = (entities: Entities) => entities.flatMap(listPairs);
const listNonLinks = (entities: Entities) =>
  listPairs(entities.flat()).filter((pair) => !listLinks(entities).includes(pair));

/** Finds the maximum-weight matching by exhaustive search. */
function findMaxMatchingWeight<T, U>([first, ...rest]: T[], others: U[], weight: (a: T, b: U) => number): number {
  if (first === undefined) return 0;
  const paired = others.map((other, at) =>
    weight(first, other) ? weight(first, other) + findMaxMatchingWeight(rest, others.toSpliced(at, 1), weight) : 0,
  );
  return Math.max(findMaxMatchingWeight(rest, others, weight), ...paired);
}

/** Recall's numerator and denominator, as the papers define them. */
const definitions: Record<string, (key: Entities, response: Entities) => number[]> = {
  muc: (key, response) => {
    const countPartitions = (entity: number[]) =>
      new Set(entity.map((m) => response.find((each) => each.includes(m)) ?? m)).size;
    return [
      sumValues(key.map((entity) => entity.length - countPartitions(entity))),
      sumValues(key.map((entity) => entity.length - 1)),
    ];
  },
  b3: (key, response) => [
    sumValues(
      key.flatMap((entity) =>
        entity.map((m) => countCommon(entity, response.find((each) => each.includes(m)) ?? []) / entity.length),
      ),
    ),
    key.flat().length,
  ],
  ceafm: (key, response) => [findMaxMatchingWeight(key, response, countCommon), key.flat().length],
  ceafe: (key, response) => [
    findMaxMatchingWeight(key, response, (a, b) => (2 * countCommon(a, b)) / (a.length + b.length)),
    key.length,
  ],
  lea: (key, response) => {
    const listLinksWithSelf = (entity: number[]) => (entity.length === 1 ? [`${entity}`] : listPairs(entity));
    const getResolvedFraction = (entity: number[]) =>
      countCommon(listLinksWithSelf(entity), response.flatMap(listLinksWithSelf)) / listLinksWithSelf(entity).length;
    return [sumValues(key.map((entity) => entity.length * getResolvedFraction(entity))), key.flat().length];
  },
  mention: (key, response) => [countCommon(key.flat(), response.flat()), key.flat().length],
  links: (key, response) => [countCommon(listLinks(key), listLinks(response)), listLinks(key).length],
  nonLinks: (key, response) => [countCommon(listNonLinks(key), listNonLinks(response)), listNonLinks(key).length],
};

function computeExpectedMetrics(documents: Entities[][]) {
  const metrics: Record<string, number> = {};
  const kinds: string[] = [];
  for (const [name, define] of Object.entries(definitions)) {
    const computeSums = (counts: number[][]) =>
      [sumValues(counts.map(([a]) => a)), sumValues(counts.map(([, b]) => b))] as const;
    const recall = computeSums(documents.map(([key, response]) => define(key, response)));
    const precision = divideOrZero(...computeSums(documents.map(([key, response]) => define(response, key))));
    metrics[`${name}_recall`] = divideOrZero(...recall);
    metrics[`${name}_precision`] = precision;
    metrics[`${name}_f1`] = computeF1(precision, divideOrZero(...recall));
    if (/links/i.test(name) && recall[1] > 0) kinds.push(name);
  }
  for (const aspect of ["precision", "recall", "f1"]) {
    metrics[`blanc_${aspect}`] = divideOrZero(
      sumValues(kinds.map((kind) => metrics[`${kind}_${aspect}`])),
      kinds.length,
    );
  }
  metrics.conll_f1 = (metrics.muc_f1 + metrics.b3_f1 + metrics.ceafe_f1) / 3;
  return metrics;
}

const entities = fc
  .array(fc.integer({ min: -1, max: 4 }), { maxLength: 12, size: "max" })
  .map((labels) =>
    [0, 1, 2, 3, 4]
      .map((entity) => [...labels.keys()].filter((m) => labels[m] === entity))
      .filter((each) => each.length),
  );

describe("Coreference metrics", () => {
  it("equal their definitions, with singletons and without", () =>
    fc.assert(
      fc.property(
        fc.array(fc.tuple(entities, entities), { minLength: 1, maxLength: 3 }),
        fc.boolean(),
        async (documents, singletons) => {
          const toSpans = (side: Entities) => side.map((entity) => entity.map((m) => [m, m + (m % 2)]));
          const lines = documents.map(([key, response]) => ({
            sentences: [Array(13).fill("w")],
            clusters: toSpans(key),
            predicted_clusters: toSpans(response),
          }));
          const report = await evaluateFiles({
            "m.jsonl": lines,
            "e.offdiag.json": { examples: "m.jsonl", singletons },
          });
          const retained = documents.map((sides) =>
            sides.map((side) => side.filter((entity) => singletons || entity.length > 1)),
          );
          const expected = computeExpectedMetrics(retained);
          assert.equal(Object.keys(report.models.m.metrics).length, 22);
          for (const [key, value] of Object.entries<number>(report.models.m.metrics)) assertClose(value, expected[key]);
        },
      ),
      { seed: 1, numRuns: 120 },
    ));

  it("pair entities as well as trying every pairing does", async () => {
    const weight = fc.oneof(
      fc.constant(0),
      fc.integer({ min: 1, max: 4 }),
      fc.integer({ min: 1, max: 99 }).map((n) => n / 21),
    );
    const matrices = fc.array(fc.array(weight, { minLength: 5, maxLength: 5 }), { maxLength: 7, size: "max" });
    await fc.assert(
      fc.property(matrices, (matrix) => {
        const edges = matrix
          .flatMap((row, at) => row.map((value, column) => [at, column, value]))
          .filter((edge) => edge[2]);
        const [rows, columns, weights] = [0, 1, 2].map((part) => edges.map((edge) => edge[part]));
        const selected = [...findMaxWeightAssignment(matrix.length, 5, { rows, columns, weights })].filter(
          (edge) => edge >= 0,
        );
        assert.equal(new Set(selected.map((edge) => columns[edge])).size, selected.length);
        assertClose(
          sumValues(selected.map((edge) => weights[edge])),
          findMaxMatchingWeight(matrix, [0, 1, 2, 3, 4], (row, column) => row[column]),
        );
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
