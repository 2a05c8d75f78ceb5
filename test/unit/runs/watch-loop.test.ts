import assert from "node:assert/strict";
import { PARTIAL_IDLE_TIMEOUT_MS } from "../../../src/workspace/watched-experiment.ts";
import type { Files } from "../support.ts";
import { WatchHarness } from "./watch-harness.ts";

const listRows = (count: number) => [...Array(count).keys()];
const ALL_ROWS = listRows(200);
const SHUFFLED_ROWS = ALL_ROWS.map((row) => (row * 77 + 13) % 200);
const getGold = (row: number) => "abc"[row % 3];
/** A model that is wrong on the first `errorCount` examples. */
const predictLabel = (errorCount: number) => (row: number) => getGold(row + Number(row < errorCount));

function formatCsv(columns: Record<string, (row: number) => unknown>, rows = ALL_ROWS) {
  const lines = rows.map((row) => Object.values(columns).map((getCell) => getCell(row)));
  return [Object.keys(columns), ...lines].map((cells) => `${cells}\n`).join("");
}

const getId = (row: number) => `e${row}`;
const getText = (row: number) => `the text of example ${row}`;
const formatPredictions = (errorCount: number, rows?: number[]) =>
  formatCsv({ id: getId, prediction: predictLabel(errorCount) }, rows);
const formatCombined = (errorCount: number, rows?: number[]) =>
  formatCsv({ text: getText, gold: getGold, prediction: predictLabel(errorCount) }, rows);

describe("The watch loop", () => {
  let harness: WatchHarness;
  beforeEach(() => {
    harness = new WatchHarness();
  });
  afterEach(() => harness.close());

  async function startHarness(files: Files, names = Object.keys(files), windowCount = 1) {
    await harness.write(files);
    await harness.open(names, windowCount);
  }
  const startWithIds = (errorCount: number) =>
    startHarness({ "gold.csv": formatCsv({ id: getId, gold: getGold }), "m.csv": formatPredictions(errorCount) });

  const layouts: Record<string, [examples: Files, format: typeof formatCombined]> = {
    "with ids": [{ "gold.csv": formatCsv({ id: getId, gold: getGold }) }, formatPredictions],
    "without ids": [
      { "gold.csv": formatCsv({ text: getText, gold: getGold }) },
      (errorCount, rows) => formatCsv({ prediction: predictLabel(errorCount) }, rows),
    ],
    "in one file": [{}, formatCombined],
  };
  for (const [layout, [examples, format]] of Object.entries(layouts)) {
    it(`compares a growing file on the rows that it has, ${layout}`, async () => {
      await startHarness({ ...examples, "m.csv": format(15) });
      await harness.write({ "m.csv": format(20, listRows(20)) });
      assert.equal(harness.changeLine, "in progress: 20 of 200 · accuracy 0.0 ▼25.0 · 0 fixed · 5 broken");
      assert.equal(await harness.sendRequest("count", { query: "broken" }), 5);
      await harness.advance(67_000);
      for (let count = 89; count < 200; count++) await harness.write({ "m.csv": format(20, listRows(count)) });
      assert.equal(await harness.countRuns(), 1);
      await harness.write({ "m.csv": format(20) });
      assert.match(harness.changeLine ?? "", /^accuracy 90\.0 ▼2\.5 · 0 fixed · 5 broken · p = 0\.06/);
      assert.equal(await harness.countRuns(), 2);
    }).timeout(120_000);
  }

  const sentenceFormats: Record<string, (index: number, isWrong: boolean) => string> = {
    conll: (index, isWrong) => `Mr O\nname${index} ${isWrong ? "B-LOC" : "B-PER"}\n\n`,
    trees: (index, isWrong) => `(S (${isWrong ? "PP" : "NP"} (NN name${index})) (VP (VB runs)))\n`,
    conllu: (index, isWrong) => `1\tname${index}\t_\tNOUN\t_\t_\t0\t${isWrong ? "dep" : "root"}\t_\t_\n\n`,
  };
  for (const [extension, formatSentence] of Object.entries(sentenceFormats)) {
    it(`compares a growing .${extension} file on the sentences that it has`, async () => {
      const format = (wrongCount: number, length = 30) =>
        Array.from({ length }, (_, index) => formatSentence(index, index < wrongCount)).join("");
      const model = `m.${extension}`;
      await startHarness({ [`gold.${extension}`]: format(0), [model]: format(3) });
      await harness.write({ [model]: format(1, 10) });
      assert.equal(harness.changeLine, "in progress: 10 of 30 · 2 fixed · 0 broken");
      await harness.advance(67_000);
      assert.equal(await harness.countRuns(), 1);
      await harness.write({ [model]: format(1) });
      assert.match(harness.changeLine ?? "", /^(?!in progress).* · 2 fixed · 0 broken/);
      assert.equal(await harness.countRuns(), 2);
    });
  }

  it("ends on the last of 50 quick rewrites, and records only that one", async () => {
    await startWithIds(10);
    for (let count = 11; count <= 60; count++)
      await harness.write({ "m.csv": formatPredictions(count) }, (count * 37) % 70);
    await harness.advance(2000);
    assert.match(harness.changeLine ?? "", /^accuracy 70\.0 ▼25\.0 · 0 fixed · 50 broken/);
    assert.equal(await harness.countRuns(), 2);
  });

  it("never takes an abandoned job for the baseline, in whatever order it wrote", async () => {
    await startWithIds(15);
    await harness.write({ "m.csv": formatPredictions(100, SHUFFLED_ROWS.slice(0, 50)) });
    await harness.advance(24 * 3_600_000);
    await harness.write({ "m.csv": formatPredictions(100, SHUFFLED_ROWS.slice(0, 190)) });
    assert.match(harness.changeLine ?? "", /^in progress: 190 of 200/);
    await harness.write({ "m.csv": formatPredictions(20) });
    assert.match(harness.changeLine ?? "", /0 fixed · 5 broken/);
  });

  it("shows the progress of a first result, and starts the history when it is complete", async () => {
    await startHarness({
      "gold.csv": formatCsv({ id: getId, gold: getGold }),
      "m.csv": formatPredictions(5, listRows(20)),
    });
    assert.equal(harness.changeLine, "in progress: 20 of 200");
    assert.equal((await harness.sendRequest("runProgress")).summaryMetrics.metrics.accuracy, 0.75);
    await harness.write({ "m.csv": formatPredictions(5) });
    assert.deepEqual([harness.changeLine, await harness.countRuns()], [undefined, 1]);
  });

  it("replaces a first run that turns out to be the start of its file", async () => {
    await startHarness({ "m.csv": formatCombined(5, listRows(20)) });
    await harness.advance(3_600_000);
    await harness.write({ "m.csv": formatCombined(5) });
    assert.deepEqual([harness.changeLine, await harness.countRuns()], [undefined, 1]);
  });

  it("records a model that finishes without a few predictions, and credits their fix", async () => {
    await startWithIds(0);
    await harness.write({
      "m.csv": formatPredictions(
        0,
        ALL_ROWS.filter((row) => row % 70 !== 9),
      ),
    });
    assert.match(harness.changeLine ?? "", /^accuracy 98\.5 ▼1\.5 · 0 fixed · 3 broken/);
    await harness.write({ "m.csv": formatPredictions(0) });
    assert.match(harness.changeLine ?? "", /^accuracy 100\.0 ▲1\.5 · 3 fixed · 0 broken/);
  });

  it("records a model that leaves many predictions empty, once it has written every row", async () => {
    await startWithIds(0);
    const format = (rows: number[]) =>
      formatCsv({ id: getId, prediction: (row) => (row % 4 ? getGold(row) : "") }, rows);
    await harness.write({ "m.csv": format(listRows(100)) });
    assert.match(harness.changeLine ?? "", /^in progress: 75 of 200/);
    await harness.write({ "m.csv": format(ALL_ROWS) });
    assert.match(harness.changeLine ?? "", /^accuracy 75\.0 ▼25\.0 · 0 fixed · 50 broken/);
  });

  it("records a nearly complete result once it is idle, and the next such result at once", async () => {
    await startWithIds(15);
    await harness.write({ "m.csv": formatPredictions(15, listRows(192)) });
    await harness.advance(PARTIAL_IDLE_TIMEOUT_MS + 5000);
    assert.match(harness.changeLine ?? "", /^accuracy 88\.5 ▼4\.0 · 0 fixed · 8 broken/);
    await harness.write({ "m.csv": formatPredictions(10, listRows(192)) });
    assert.match(harness.changeLine ?? "", /^accuracy 91\.0 ▲2\.5 · 5 fixed · 0 broken/);
  });

  it("records a smaller test set when the user marks it as finished", async () => {
    await startHarness({ "m.csv": formatCombined(15) });
    await harness.write({ "m.csv": formatCombined(15, listRows(100)) });
    await harness.sendRequest("recordRun", { isFinished: true });
    await harness.advance(1000);
    assert.match(harness.changeLine ?? "", /^accuracy 85\.0.*100 removed$/);
    await harness.write({ "m.csv": formatCombined(10, listRows(100)) });
    assert.match(harness.changeLine ?? "", /^accuracy 90\.0 ▲5\.0 · 5 fixed · 0 broken · p/);
  });

  it("records a smaller test set at once if only the examples file was cut", async () => {
    await startWithIds(15);
    await harness.write({ "gold.csv": formatCsv({ id: getId, gold: getGold }, listRows(100)) });
    assert.match(harness.changeLine ?? "", /^accuracy 85\.0.*100 removed$/);
  });

  it("records whatever the experiment's command wrote, if it succeeded", async () => {
    await startWithIds(15);
    harness.experiment.pause();
    await harness.write({ "m.csv": formatPredictions(15, listRows(100)) });
    await harness.experiment.resume(true);
    await harness.advance(2000);
    assert.match(harness.changeLine ?? "", /^accuracy 42\.5 ▼50\.0 · 0 fixed · 100 broken/);
  });

  it("rejects a short file with no ids once it is idle, or if the examples are newer", async () => {
    const [examples, format] = layouts["without ids"];
    await startHarness({ ...examples, "m.csv": format(15) });
    await harness.write({ "gold.csv": formatCsv({ text: getText, gold: getGold }, [200, ...ALL_ROWS]) });
    assert.match(harness.experiment.status.diagnostic?.message ?? "", /200.*201/);
    await harness.write({ ...examples, "m.csv": format(15, listRows(195)) });
    assert.match(harness.changeLine ?? "", /^in progress: 195 of 200/);
    await harness.advance(PARTIAL_IDLE_TIMEOUT_MS + 5000);
    assert.match(harness.experiment.status.diagnostic?.message ?? "", /195.*200/);
    assert.equal(await harness.countRuns(), 1);
  });

  for (const names of [
    ["gold.csv", "m.csv"],
    ["m.csv", "gold.csv"],
  ]) {
    it(`waits for both files with no ids to be reordered, ${names[0]} first`, async () => {
      const [examples, format] = layouts["without ids"];
      await startHarness({ ...examples, "m.csv": format(15) });
      const files: Files = {
        "gold.csv": formatCsv({ text: getText, gold: getGold }, SHUFFLED_ROWS),
        "m.csv": format(20, SHUFFLED_ROWS),
      };
      for (const name of names) {
        await harness.advance(600_000);
        await harness.write({ [name]: files[name] });
      }
      assert.match(harness.changeLine ?? "", /^accuracy 90\.0 ▼2\.5 · 0 fixed · 5 broken/);
      assert.equal(await harness.countRuns(), 2);
    });
  }

  const formatScores = (errorCount: number, score: number) =>
    formatCsv(
      Object.fromEntries(
        [..."abc"].map((label) => [
          `prob_${label}`,
          (row) => (predictLabel(errorCount)(row) === label ? score : (1 - score) / 2),
        ]),
      ),
    );
  const createSettings = (thresholds?: object) => ({
    examples: "gold.csv",
    models: { m: { predictions: "m.csv", scores: "scores.csv", thresholds } },
  });
  const startWithScores = (thresholds?: object) =>
    startHarness(
      {
        "e.offdiag.json": createSettings(thresholds),
        "gold.csv": formatCsv({ id: getId, gold: getGold }),
        "m.csv": formatPredictions(40),
        "scores.csv": formatScores(40, 0.8),
      },
      ["e.offdiag.json"],
    );

  for (const thresholds of [undefined, { a: 0.5, b: 0.5, c: 0.5 }]) {
    it(`keeps the comparison when scores arrive late or nothing changes, with${thresholds ? "" : "out"} thresholds`, async () => {
      await startWithScores(thresholds);
      for (const score of [0.6, 0.7]) {
        await harness.write({ "m.csv": formatPredictions(10) });
        await harness.advance(67_000);
        await harness.write({ "scores.csv": formatScores(10, score) });
        assert.match(harness.changeLine ?? "", /accuracy 95\.0 ▲15\.0 · 30 fixed · 0 broken/);
      }
      assert.equal(await harness.countRuns(), 2);
    });
  }

  it("takes a saved threshold for no run, and compares the next run with that threshold", async () => {
    await startWithScores();
    await harness.write({ "m.csv": formatPredictions(10), "scores.csv": formatScores(10, 0.8) });
    await harness.write({ "e.offdiag.json": createSettings({ a: 0.9 }) });
    assert.equal(harness.changeLine, "30 fixed · 0 broken · with the earlier settings");
    assert.deepEqual([await harness.countRuns(), await harness.sendRequest("count", { query: "fixed" })], [2, 30]);
    await harness.write({ "e.offdiag.json": createSettings() });
    assert.match(harness.changeLine ?? "", /^accuracy 95\.0 ▲15\.0 · 30 fixed · 0 broken · p < 0\.001$/);
    await harness.write({ "e.offdiag.json": createSettings({ a: 0.9 }) });
    await harness.write({ "m.csv": formatPredictions(0), "scores.csv": formatScores(0, 0.8) });
    assert.match(harness.changeLine ?? "", /· 6 fixed · 0 broken · p = 0\.031$/);
  });

  it("evaluates the baseline with a new tolerance", async () => {
    const format = (error: number) =>
      formatCsv({ id: getId, gold: (row) => row + 0.25, prediction: (row) => row + 0.25 + (row < 110 ? error : 0) });
    const settings = { examples: "m.csv", task: "regression" };
    await startHarness({ "e.offdiag.json": { ...settings, tolerance: 1 }, "m.csv": format(4) }, ["e.offdiag.json"]);
    await harness.write({ "m.csv": format(2) });
    for (const [tolerance, fixed] of [
      [5, 0],
      [3, 110],
      [1, 0],
    ]) {
      await harness.write({ "e.offdiag.json": { ...settings, tolerance } });
      const change = await harness.sendRequest("runChange");
      assert.deepEqual([change.fixed, change.broken, change.metrics[0].test], [fixed, 0, "paired bootstrap"]);
    }
    assert.equal(await harness.countRuns(), 2);
  });

  it("takes dropping singletons for no change of test set", async () => {
    const createDocument = (key: string, clusters: number[][][]) => [
      { doc_key: "d", sentences: [[..."abcdef"]], [key]: clusters },
    ];
    const mentions = listRows(6).map((token) => [token, token]);
    const settings = { task: "coreference", examples: "gold.jsonl", models: { m: "m.jsonl" } };
    await startHarness(
      {
        "e.offdiag.json": { ...settings, singletons: true },
        "gold.jsonl": createDocument("clusters", [mentions.slice(0, 3), [mentions[5]]]),
        "m.jsonl": createDocument("predicted_clusters", [mentions.slice(0, 2)]),
      },
      ["e.offdiag.json"],
    );
    await harness.write({ "e.offdiag.json": { ...settings, singletons: false } });
    assert.deepEqual([harness.changeLine, await harness.countRuns()], [undefined, 1]);
    await harness.write({ "m.jsonl": createDocument("predicted_clusters", [mentions.slice(0, 3)]) });
    const { fixed, broken, testSet, settings: note } = await harness.sendRequest("runChange");
    assert.deepEqual([fixed, broken, testSet, note], [1, 0, undefined, undefined]);
  });

  it("keeps the history and the pin when an id column is selected, which creates the experiment file", async () => {
    const format = (errorCount: number) =>
      formatCsv({ serial: getId, text: getText, gold: getGold, prediction: predictLabel(errorCount) });
    await startHarness({ "m.csv": format(40) });
    await harness.sendRequest("pinRun", { id: (await harness.sendRequest("runHistory")).runs[0].id });
    for (const errorCount of [20, 10]) await harness.write({ "m.csv": format(errorCount) });
    await startHarness({ "m.offdiag.json": { examples: "m.csv", columns: { id: "serial" } } });
    assert.match(harness.changeLine ?? "", /^accuracy 95\.0 ▲15\.0 · 30 fixed · 0 broken · p < 0\.001$/);
    assert.equal(await harness.countRuns(), 3);
  });

  it("keeps the history of a renamed data file, whose model is renamed with it", async () => {
    await startHarness({ "m.csv": formatCombined(40) });
    await harness.write({ "m.csv": formatCombined(10) });
    await harness.rename("m.csv", "svm.csv");
    await harness.open(["svm.csv"]);
    assert.match(harness.changeLine ?? "", /30 fixed · 0 broken/);
    assert.equal(await harness.countRuns(), 2);
  });

  it("keeps the baseline of a model whose file is deleted and written again", async () => {
    const settings = (models: object) => ({ "e.offdiag.json": { examples: "gold.csv", models } });
    const files = {
      "gold.csv": formatCsv({ id: getId, gold: getGold }),
      "m.csv": formatPredictions(40),
      "n.csv": formatPredictions(30),
    };
    await startHarness({ ...files, ...settings({ m: "m.csv", n: "n.csv" }) }, ["e.offdiag.json"]);
    await harness.write(settings({ m: "m.csv" }));
    await harness.write({ "m.csv": formatPredictions(35) });
    await harness.write({ "n.csv": formatPredictions(10), ...settings({ m: "m.csv", n: "n.csv" }) });
    const changes = await Promise.all(
      ["m", "n"].map((model) => harness.sendRequest("runChange", undefined, { model })),
    );
    assert.deepEqual(
      changes.map(({ fixed }) => fixed),
      [5, 20],
    );
  });

  it("records one run for two windows", async () => {
    await startHarness({ "m.csv": formatCombined(40) }, undefined, 2);
    await harness.write({ "m.csv": formatCombined(10) });
    assert.equal(await harness.countRuns(), 2);
    for (const { status } of harness.experiments) assert.match(status.changes?.[0][1] ?? "", /30 fixed · 0 broken/);
  });
});
