import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import * as fc from "fast-check";
import { MAX_REPORT_BYTES } from "../../../src/analyses/sharing/report.ts";
import { MAX_RECORDED_SWAPS } from "../../../src/core/recording.ts";
import { fromPortableJson } from "../../../src/core/text/portable-json.ts";
import { openExperiment } from "../support.ts";
import { markedExperiments } from "./marked-experiments.ts";

async function exportReport({ sendRequest, directory }: any, request: object = {}, scope: object = {}) {
  const file = join(directory, "report.html");
  const embeddedCount = await sendRequest("exportReport", { file, ...request }, scope);
  const page = readFileSync(file, "utf8");
  const json = /id="recording">(.*?)<\/script>/s.exec(page)?.[1] ?? assert.fail("The page has no recording.");
  return { embeddedCount, page, recording: fromPortableJson(json) as any };
}

function getResponse(recording: any, name: string) {
  return recording.models[0].replies.find(([key]: string[]) => key.startsWith(`${name} `))[1].value;
}

describe("A report's text", () => {
  const markers = ["zqaaz", "zqbbz", "zqccz", "zqddz", "zqeez"];
  const outcome = fc.record({ isCorrect: fc.boolean(), isMissing: fc.nat(3).map((value) => value === 0) });
  const outcomes = fc.array(outcome, { minLength: 2 * markers.length, maxLength: 2 * markers.length });
  const selectedMarkers = fc.subarray(markers, { minLength: 1, maxLength: markers.length - 1 });

  for (const [task, createFiles] of Object.entries(markedExperiments)) {
    it(`is absent with 0 examples, and from the filtered examples alone, for ${task}`, async () => {
      const property = fc.property(outcomes, selectedMarkers, async (rowOutcomes, selected) => {
        const rows = rowOutcomes.map((row, index) => ({ ...row, marker: markers[index % markers.length] }));
        const experiment = await openExperiment(createFiles(rows.with(0, { ...rows[0], isMissing: false })));
        const filter = selected.map((marker) => `text ~ ${marker}`).join(" OR ");
        const findMarkers = async (request: object, scope: object) => {
          const { page, recording } = await exportReport(experiment, request, scope);
          assert.ok(!page.includes(basename(experiment.directory)), "The page has an absolute path.");
          assert.ok(!page.includes("savedview"), "The page has a saved view.");
          const failures = recording.models[0].replies.filter(([, reply]: any) => reply.diagnostic);
          assert.deepEqual(failures, []);
          return markers.filter((marker) => page.replaceAll(filter, "").includes(marker));
        };
        assert.deepEqual(await findMarkers({}, {}), markers);
        assert.deepEqual(await findMarkers({}, { filter }), selected);
        assert.deepEqual(await findMarkers({ examples: 0 }, {}), []);
        assert.deepEqual(await findMarkers({ examples: 0 }, { filter }), []);
      });
      await fc.assert(property, { seed: 1, numRuns: 5 });
    });
  }

  const rows = [
    { id: "a", text: "same", gold: "pos", prediction: "pos" },
    { id: "b", text: "same", gold: "neg", prediction: "pos" },
    { id: "c", text: "other", gold: "zqlabel", prediction: "zqlabel" },
  ];

  it("counts the warnings that it omits", async () => {
    const experiment = await openExperiment({ "m.jsonl": rows });
    const getWarnings = async (request: object) =>
      (await exportReport(experiment, request)).recording.summary.warnings.map(({ message }: any) => message).join();
    assert.match(await getWarnings({}), /"same"/);
    assert.match(await getWarnings({ examples: 0 }), /^Reading the files gave 1 warning, omitted/);
  });

  it("has no label or note that occurs only outside the filter", async () => {
    const experiment = await openExperiment({ "m.jsonl": rows });
    await experiment.sendRequest("saveNote", { id: "c", note: "zqnote", addTags: ["zqtag"] });
    const { page } = await exportReport(experiment, {}, { filter: "text ~ same" });
    assert.doesNotMatch(page, /zqlabel|zqnote|zqtag/);
  });

  it("is from the same examples for every model, if the filter depends on the model", async () => {
    const createModel = (features: string) => ({ predictions: "m.jsonl", features });
    const createFeatures = (flaggedId: string) =>
      rows.map(({ id }) => ({ id, features: { flag: Number(id === flaggedId) } }));
    const experiment = await openExperiment({
      "e.offdiag.json": { examples: "m.jsonl", models: { one: createModel("f1.jsonl"), two: createModel("f2.jsonl") } },
      "m.jsonl": rows,
      "f1.jsonl": createFeatures("a"),
      "f2.jsonl": createFeatures("c"),
    });
    const filter = "has(flag)";
    const { recording } = await exportReport(experiment, {}, { filter });
    assert.deepEqual(
      recording.models.map(({ examples }: any) => examples.map(({ id }: any) => id)),
      [["a"], ["a"]],
    );
    const { examples } = await experiment.sendRequest("examples", { start: 0, count: 5 }, { filter, model: "two" });
    assert.deepEqual(
      examples.map(({ id }: any) => id),
      ["c"],
    );
  });

  it("has the same metrics with 0 examples", async () => {
    const markedRows = markers.map((marker, index) => ({ marker, isCorrect: index > 1, isMissing: false }));
    const experiment = await openExperiment(markedExperiments.spans(markedRows));
    const { recording } = await exportReport(experiment, { examples: 0 });
    assert.deepEqual(getResponse(recording, "spanOverview"), {
      ...(await experiment.sendRequest("spanOverview")),
      strings: [],
    });
  });
});

describe("The scope of exported metrics", () => {
  const rows = [0.9, 0.6, 0.2].map((score, index) => ({ id: `r${index}`, gold: Number(index < 2), score }));
  const files = {
    "m.jsonl": rows,
    "e.offdiag.json": { examples: "m.jsonl", models: { m: { predictions: "m.jsonl", thresholds: { 1: 0.5 } } } },
  };
  const cases: [name: string, scope: object, expected: string | undefined][] = [
    ["the files alone", {}, undefined],
    ["a filter", { filter: "gold = 1" }, "Filtered to 2 of 3 examples by: gold = 1."],
    ["corrections", { corrected: true }, "Scored with 1 corrected label in place of the gold in the files."],
    ["unsaved thresholds", { thresholds: { m: { 1: 0.7 } } }, "Scored with unsaved thresholds for m."],
    ["thresholds that equal the saved ones", { thresholds: { m: { 1: 0.5 } } }, undefined],
  ];

  for (const [name, scope, expected] of cases) {
    it(`is stated in a report and in Markdown, for ${name}`, async () => {
      const experiment = await openExperiment(files);
      await experiment.sendRequest("saveNote", { id: "r2", label: "1" });
      assert.equal((await exportReport(experiment, {}, scope)).recording.scopeDescription, expected);
      const markdown = await experiment.sendRequest("metricsAsMarkdown", undefined, scope);
      assert.equal(markdown.split("\n\n")[1]?.trim(), expected);
    });
  }
});

describe("A report's size", () => {
  it("stays within the limit when rows have hundreds of labels, and keeps the most frequent pairs", async () => {
    const createLabels = (prefix: string) => Array.from({ length: 300 }, (_, index) => `${prefix}-${index}`);
    const rows = Array.from({ length: 6 }, (_, row) => ({
      gold: [...createLabels(`gold${row}`), "lost", "kept"],
      prediction: [...createLabels(`extra${row}`), "added", "kept"],
    }));
    const { page, recording } = await exportReport(await openExperiment({ "m.jsonl": rows }));
    assert.ok(Buffer.byteLength(page) <= MAX_REPORT_BYTES);
    const { swaps, swapCount } = getResponse(recording, "labelSetCounts");
    assert.deepEqual([swaps.length, swapCount], [MAX_RECORDED_SWAPS, 6 * (301 * 301 - 1) + 1]);
    assert.deepEqual(swaps[0], { missed: "lost", extra: "added", count: 6 });
  });

  it("counts bytes, and skips an example that alone exceeds the limit", async () => {
    const texts = ["<".repeat(3e6), ...Array.from({ length: 40 }, (_, index) => `${index}${"語".repeat(2e5)}`)];
    const rows = texts.map((text, index) => ({ id: `r${index}`, text, gold: "a", prediction: index ? "a" : "b" }));
    const { page, recording, embeddedCount } = await exportReport(await openExperiment({ "m.jsonl": rows }));
    assert.ok(Buffer.byteLength(page) <= MAX_REPORT_BYTES);
    assert.ok(embeddedCount >= 20, `embeddedCount is ${embeddedCount}`);
    assert.equal(recording.models[0].examples[0].id, "r1");
  });

  it("has each token's contributions as the engine gives them", async () => {
    const experiment = await openExperiment({
      "e.offdiag.json": {
        examples: "t.txt",
        models: { m: { predictions: "t.txt", features: "f.jsonl", weights: "w.csv" } },
      },
      "t.txt": "for O O\nMilan B-ORG B-LOC\n",
      "f.jsonl": [{ features: [{ lower: 1 }, { title: 1 }] }],
      "w.csv": "feature,O,B-LOC,B-ORG\ntitle,-1,2,0.5\nlower,3,0,0\n",
    });
    const { replies } = (await exportReport(experiment)).recording.models[0];
    const explanations = replies.filter(([key]: string[]) => key.startsWith("explanation "));
    assert.deepEqual(
      explanations.map(([, { value }]: any) => value.features),
      [[{ name: "lower", value: 1, contribution: 3 }], [{ name: "title", value: 1, contribution: 1.5 }]],
    );
  });
});
