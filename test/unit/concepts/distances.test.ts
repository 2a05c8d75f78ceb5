import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Distances } from "../../../src/tasks/concepts/ontology/distances.ts";
import { buildHierarchy } from "../../../src/tasks/concepts/ontology/hierarchy.ts";
import { createSimilarity } from "../../../src/tasks/concepts/ontology/similarity.ts";
import { assertClose } from "../support.ts";

/** Each term's parents, with the terms numbered in any order. */
const hierarchies = fc
  .array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 2, maxLength: 25, size: "max" })
  .chain((picks) =>
    fc.shuffledSubarray([...picks.keys()], { minLength: picks.length }).map((order) => {
      const parents: number[][] = [];
      order.forEach((term, position) => {
        parents[term] = position === 0 ? [] : picks[position].map((pick) => order[pick % position]);
      });
      return parents;
    }),
  );

function addRoot(parents: number[][]) {
  const isForest = parents.filter((termParents) => termParents.length === 0).length > 1;
  return isForest
    ? [...parents.map((termParents) => (termParents.length > 0 ? termParents : [parents.length])), []]
    : parents;
}

/** Breadth first over a term and a direction: a route may turn downward once. */
function searchShortestPath(parents: number[][], from: number, to: number) {
  const queue = new Map([[`${from} up`, 0]]);
  for (const [state, edges] of queue) {
    const term = Number.parseInt(state, 10);
    if (term === to) return edges;
    const children = [...parents.keys()].filter((child) => parents[child].includes(term));
    const above = state.endsWith("up") ? parents[term] : [];
    for (const next of [...above.map((each) => `${each} up`), ...children.map((each) => `${each} down`)])
      if (!queue.has(next)) queue.set(next, edges + 1);
  }
  return Infinity;
}

describe("Distances in a hierarchy", () => {
  it("equal a plain search, along routes that exist", async () => {
    const property = fc.property(
      hierarchies,
      fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 20 }),
      (rawParents, pairs) => {
        const parents = addRoot(rawParents);
        const getDepth = (term: number): number => Math.max(-1, ...parents[term].map(getDepth)) + 1;
        const maxDepth = Math.max(...[...parents.keys()].map(getDepth));
        const distances = new Distances(buildHierarchy(rawParents) as any);
        const [lch, path, wup] = (["lch", "path", "wup"] as const).map((key) => createSimilarity(key, distances));
        for (const pair of pairs) {
          const [from, to] = pair.map((pick) => pick % rawParents.length);
          const edges = searchShortestPath(parents, from, to);
          assert.equal(distances.getDistance(from, to), edges);
          assertClose(lch.computeSimilarity(from, to), -Math.log((edges + 1) / (2 * maxDepth)));
          assertClose(path.computeSimilarity(from, to), 1 / (edges + 1));
          assert.equal(wup.computeSimilarity(from, to), wup.computeSimilarity(to, from));
          assert.equal(wup.computeSimilarity(from, to) === 1, from === to);

          assert.equal(lch.findRoute(from, to).terms.length, edges + 1);
          for (const { terms, ancestorIndex } of [lch.findRoute(from, to), wup.findRoute(from, to)]) {
            assert.deepEqual([terms[0], terms.at(-1)], [from, to]);
            for (let step = 1; step < terms.length; step++) {
              const [child, parent] =
                step <= ancestorIndex ? [terms[step - 1], terms[step]] : [terms[step], terms[step - 1]];
              assert.ok(parents[child].includes(parent));
            }
          }
        }
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
