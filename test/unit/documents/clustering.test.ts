import assert from "node:assert/strict";
import * as fc from "fast-check";
import { evaluateMetrics } from "../../../src/core/metrics/metric.ts";
import { clusteringMetrics, computeContingencyCounts } from "../../../src/tasks/clustering/metrics.ts";
import { assertClose, evaluateFiles, expectInputError, openExperiment } from "../support.ts";

function createClusteringFiles(gold: string, clusters: string) {
  const rows = [...gold].map((label, row) => `r${row},${label.trim()},${clusters[row].trim()}\n`);
  return { "e.offdiag.json": { task: "clustering", examples: "e.csv" }, "e.csv": `id,label,cluster\n${rows.join("")}` };
}

const getMetrics = async (gold: string, clusters: string) =>
  (await evaluateFiles(createClusteringFiles(gold, clusters))).models.e.metrics;

describe("A clustering", () => {
  it("has the metrics of the textbook example", async () => {
    // Manning, Raghavan and Schütze, Introduction to Information Retrieval, figure 16.4.
    const { purity, nmi, ari, v_measure } = await getMetrics("xxxxxoxoooodxxddd", "11111122222233333");
    assertClose(purity, 12 / 17);
    assertClose(nmi, 0.36456, 1e-5);
    assertClose(ari, 0.24291, 1e-5);
    assert.equal(v_measure, nmi);
  });

  it("follows scikit-learn where there is one group, or no pair", async () => {
    assert.deepEqual(await getMetrics("aaa", "111"), { purity: 1, nmi: 1, ari: 1, v_measure: 1 });
    assert.deepEqual(await getMetrics("aabb", "1111"), { purity: 0.5, nmi: 0, ari: 0, v_measure: 0 });
    assert.equal((await getMetrics("abc", "123")).ari, 1);
    assert.deepEqual(await getMetrics("  ", "12"), { purity: null, nmi: null, ari: null, v_measure: null });
  });

  it("agrees with itself, and is symmetric in its two partitions", async () => {
    const scores = (pairs: number[][], cluster: number, gold: number) => {
      const distinct = [...new Map(pairs.map((pair) => [`${pair[cluster]} ${pair[gold]}`, pair])).values()];
      const codes = (side: number) => Int32Array.from(distinct, (pair) => pair[side]);
      return evaluateMetrics(
        clusteringMetrics,
        computeContingencyCounts(
          { cluster: codes(cluster), gold: codes(gold) },
          distinct.map(() => 3),
        ),
      );
    };
    const assertMatchesDefinition = (pairs: number[][]) => {
      for (const value of Object.values(scores(pairs, 0, 0))) assertClose(value, 1);
      for (const key of ["nmi", "ari"]) assertClose(scores(pairs, 0, 1)[key], scores(pairs, 1, 0)[key]);
    };
    await fc.assert(fc.property(fc.array(fc.tuple(fc.nat(4), fc.nat(4)), { minLength: 1 }), assertMatchesDefinition), {
      seed: 4,
    });
  });

  it("leaves out examples with no gold, and gives no credit for those with no cluster", async () => {
    const { metrics, missing } = (await evaluateFiles(createClusteringFiles("aab b", "11 22"))).models.e;
    assert.deepEqual([metrics.purity, missing], [3 / 4, 1]);
  });

  it("names clusters after their commonest label, in the order that makes a diagonal", async () => {
    const { sendRequest } = await openExperiment(createClusteringFiles("cccabbbbb", "111122233"));
    const { labels, clusters, cells } = await sendRequest("clusterTable");
    assert.deepEqual(labels, ["b", "c", "a"]);
    assert.deepEqual(
      clusters.map(({ name, size }) => [name, size]),
      [
        ["2 · b", 3],
        ["3 · b", 2],
        ["1 · c", 4],
      ],
    );
    for (const { row, column, count } of cells) {
      assert.equal(
        await sendRequest("count", { query: `gold = ${labels[column]} AND e.prediction = ${clusters[row].id}` }),
        count,
      );
    }
    assert.equal(
      (await sendRequest("examples", { focus: "e.wrong", start: 0, count: 9 })).examples.map(({ id }) => id).join(),
      "r3",
    );
  });

  it("is joined by id from a file of its own", async () => {
    const { models } = await evaluateFiles({
      ...createClusteringFiles("aabb", "    "),
      "e.offdiag.json": { task: "clustering", examples: "e.csv", models: { m: "m.csv" } },
      "m.csv": "id,distance,cluster\nr3,0.5,-1\nr0,0.1,1.0\nr2,0.2,-1\nr1,0.3,1\n",
    });
    assert.equal(models.m.metrics.ari, 1);
  });

  it("says what it needs when there are no clusters", async () => {
    const { message } = await expectInputError({ ...createClusteringFiles("", ""), "e.csv": "id,label\n1,a\n" });
    assert.match(message, /e.csv: no column contains the clusters/);
  });
});

describe("K-means", () => {
  const topics = { boats: "sail mast keel hull", bread: "flour yeast oven crust", stars: "comet orbit nebula quasar" };
  const documents = Object.entries(topics).flatMap(([label, words]) =>
    words.split(" ").map((left) => ({ label, text: `the ${words.replace(left, "")} and 1999` })),
  );
  const clusterDocuments = (kmeans: object, rows: object[] = documents) =>
    openExperiment({ "e.offdiag.json": { examples: "e.jsonl", models: { m: { kmeans } } }, "e.jsonl": rows });

  it("finds as many clusters as there are labels, and their typical words", async () => {
    const { sendRequest, summary } = await clusterDocuments({});
    assert.deepEqual([summary.task, summary.models[0].metrics.ari], ["clustering", 1]);
    const typical = (await sendRequest("clusterWords")).map(([, words]) => words.sort().join(" "));
    assert.deepEqual(
      typical.sort(),
      Object.values(topics)
        .map((words) => words.split(" ").sort().join(" "))
        .sort(),
    );
  });

  it("gives the same clusters for a seed, and others for another", async () => {
    const createTable = async (seed: number) =>
      (await clusterDocuments({ clusters: 5, seed })).sendRequest("clusterTable");
    assert.deepEqual(await createTable(1), await createTable(1));
    assert.notDeepEqual(await createTable(1), await createTable(2));
  });

  it("needs no gold, and bears empty documents and more clusters than documents", async () => {
    const { sendRequest } = await clusterDocuments(
      { clusters: 50 },
      ["sail mast", "sail mast", "", "oven", "oven"].map((text) => ({ text })),
    );
    assert.deepEqual(
      (await sendRequest("clusterTable")).clusters.map(({ size }) => size),
      [3, 2],
    );
  });
});
