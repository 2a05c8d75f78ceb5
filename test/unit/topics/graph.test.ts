import assert from "node:assert/strict";
import { computeSum } from "../../../src/core/metrics/metric.ts";
import { openExperiment } from "../support.ts";
import { createSyntheticFiles, createSyntheticRows } from "./synthetic-corpus.ts";

const findLayerByWord = ({ layers }: any, word: string) =>
  layers.find(({ keywords }: any) => keywords.slice(0, 11).includes(word));

describe("The graph's layers", () => {
  it("have the counts that their queries select", async () => {
    const { sendRequest } = await openExperiment(createSyntheticFiles({}, true));
    for (const by of [undefined, "side", "age", "gold", "texts.prediction", "texts"]) {
      const { layers } = await sendRequest("topicGraph", { by });
      assert.equal(computeSum(layers.map(({ documents }: any) => documents)), 1200, by);
      for (const { query, documents, errors, segments } of layers) {
        assert.equal(await sendRequest("count", { query }), documents, query);
        assert.equal(await sendRequest("count", { query: `${query} AND texts.wrong` }), errors, query);
        const { from, to, documents: inSegment } = segments[1];
        const period = `date >= ${new Date(from).toISOString()} AND date < ${new Date(to).toISOString()}`;
        assert.equal(await sendRequest("count", { query: `${query} AND ${period}` }), inSegment, query);
      }
    }
  });

  it("show where the model fails", async () => {
    const graph = await (await openExperiment(createSyntheticFiles({}, true))).sendRequest("topicGraph");
    assert.deepEqual(
      graph.layers.filter(({ errors }: any) => errors > 0),
      [findLayerByWord(graph, "beach")],
    );
  });

  it("feed the weak slices, once topics are fitted", async () => {
    const rows = createSyntheticRows().map(({ text, gold, prediction }) => ({ text, gold, prediction }));
    const { sendRequest } = await openExperiment({ ...createSyntheticFiles(), "texts.jsonl": rows });
    const getQueries = async () => (await sendRequest("slices")).slices.map(({ query }: any) => query);
    assert.ok(!(await getQueries()).join().includes("topic"));
    const { query } = findLayerByWord(await sendRequest("topicGraph"), "beach");
    assert.equal((await getQueries())[0], query);
  });

  it("split into groups with keywords of their own", async () => {
    const { sendRequest } = await openExperiment(createSyntheticFiles());
    const { name } = findLayerByWord(await sendRequest("topicGraph"), "snow");
    const { layers } = await sendRequest("topicGraph", { split: { layer: name, by: "side" } });
    assert.equal(layers.find((layer: any) => layer.name === "south").keywords[0], "penguin");
    assert.equal(computeSum(layers.map(({ documents }: any) => documents)), 300);
  });

  it("take phrases, or another column's values, as keywords of the same segments", async () => {
    const { sendRequest } = await openExperiment(createSyntheticFiles());
    const unfilteredLayer = findLayerByWord(await sendRequest("topicGraph"), "snow");
    const assertSameGraph = async (request: object) =>
      (await sendRequest("topicGraph", request)).layers.find(({ name }: any) => name === unfilteredLayer.name);
    assert.equal((await assertSameGraph({ phrases: true })).keywords[0], "polar bear");
    const { segments } = await assertSameGraph({ wordsFrom: "place" });
    assert.deepEqual(
      segments.map(({ from, keywords: { texts, counts } }: any) => [from, texts[0], counts[0]]),
      unfilteredLayer.segments.map(({ from, documents }: any) => [from, "hill", documents]),
    );
  });

  it("list a column's commonest values first, though every group has them", async () => {
    const rows = createSyntheticRows().map((row, index) => ({
      ...row,
      cause: index % 40 ? "fall" : `${row.side} wind`,
    }));
    const { sendRequest } = await openExperiment({ ...createSyntheticFiles(), "texts.jsonl": rows });
    const { layers } = await sendRequest("topicGraph", {
      split: { layer: "hill", by: "side" },
      by: "place",
      wordsFrom: "cause",
    });
    for (const { name, countedKeywords } of layers) assert.deepEqual(countedKeywords.texts, ["fall", `${name} wind`]);
    assert.equal(layers.length, 2);
  });

  it("put first a cluster that is all that a filter keeps, and retain its unfiltered rank", async () => {
    const { sendRequest } = await openExperiment(createSyntheticFiles({ method: "kmeans" }));
    const last = (await sendRequest("topicGraph")).layers.at(-1);
    const [first] = (await sendRequest("topicGraph", undefined, { filter: last.query })).layers;
    assert.deepEqual([first.name, first.unfilteredIndex], [last.name, 3]);
  });

  it("are cut by season, and more finely in a window", async () => {
    const { sendRequest } = await openExperiment(createSyntheticFiles());
    const starts = (await sendRequest("topicGraph", { calendar: "season" })).layers[0].segments.map(
      ({ from }: any) => from,
    );
    assert.deepEqual(
      starts.slice(1),
      [2, 5, 8, 11].map((month) => Date.UTC(2021, month)),
    );
    const { axis } = await sendRequest("topicGraph", { window: { from: Date.UTC(2021, 1), to: Date.UTC(2021, 2) } });
    assert.deepEqual([axis.edges[0], axis.edges.length], [Date.UTC(2021, 1), 29]);
  });

  it("account for every word, in any kind of time", async () => {
    for (const timeOf of [
      (row: number) => 1990 + (row % 3),
      (row: number) => row / 7,
      (row: number) => `2020-${10 + (row % 2)}`,
    ]) {
      const rows = createSyntheticRows(60).map(({ place }, row) => ({
        time: timeOf(row),
        place,
        text: "one plain text",
      }));
      const { layers } = await (await openExperiment({ "a.jsonl": rows })).sendRequest("topicGraph", { by: "place" });
      assert.equal(computeSum(layers.flatMap(({ strengths }: any) => strengths)), 180);
    }
  });

  it("read Unix times as dates, and count what they leave out", async () => {
    const rows = createSyntheticRows().map(({ date, text }, row) => ({
      timestamp: row ? Date.parse(date) / 1000 : null,
      text: row % 100 ? text : "",
    }));
    const { sendRequest } = await openExperiment({ ...createSyntheticFiles(), "texts.jsonl": rows });
    const first = 1000 * Math.min(...rows.map(({ timestamp }) => timestamp ?? Infinity));
    const { axis, undated, unassigned, unassignedQuery } = await sendRequest("topicGraph");
    assert.deepEqual([axis.kind, axis.extent.from, undated, unassigned], ["date", first, 1, 12]);
    assert.equal(await sendRequest("count", { query: unassignedQuery }), 12);
  });

  it("link to their own documents where the data has a column named topic", async () => {
    const rows = createSyntheticRows().map(({ text, side }) => ({ text, topic: side }));
    const { sendRequest } = await openExperiment({ ...createSyntheticFiles(), "texts.jsonl": rows });
    const [{ query, documents }] = (await sendRequest("topicGraph")).layers;
    assert.equal(await sendRequest("count", { query }), documents);
  });

  it("come from the text field that is chosen", async () => {
    const { sendRequest } = await openExperiment(createSyntheticFiles({ text: "PLACE", method: "kmeans" }));
    const { layers, source } = await sendRequest("topicGraph");
    assert.deepEqual(layers.map(({ keywords }: any) => keywords[0]).sort(), ["coast", "hill", "kitchen", "yard"]);
    assert.equal(source.column, "place");
  });
});
