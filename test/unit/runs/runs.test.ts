import assert from "node:assert/strict";
import { readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describeChange } from "../../../src/core/metrics/baseline-change.ts";
import { checkRunPermission, escapeHiddenCharacters } from "../../../src/extension/runs/permission.ts";
import { assertClose, createTempDirectory, type Files, openExperiment, writeFiles } from "../support.ts";

const count = 200;
const getGold = (row: number) => "ab"[row % 2];
const table = (column: string, labelOf: (row: number) => string, rows = [...Array(count).keys()]) =>
  `id,${column}\n${rows.map((row) => `e${row},${labelOf(row)}\n`).join("")}`;
/** Wrong on the examples from `from` up to `to`. */
const createFilesWithErrors = (from: number, to: number, rows?: number[]) =>
  table("prediction", (row) => getGold(row + Number(row >= from && row < to)), rows);

async function openHistory(storage = createTempDirectory({})) {
  const opened = await openExperiment(
    {
      "gold.csv": table("gold", getGold),
      "m.csv": createFilesWithErrors(0, 40),
      "n.csv": createFilesWithErrors(0, 10),
    },
    undefined,
    { storage },
  );
  const rerunModel = async (files: Files) => {
    writeFiles(opened.directory, files);
    assert.equal((await opened.reload()).diagnostic, undefined);
    await opened.sendRequest("recordRun", {});
  };
  await opened.sendRequest("recordRun", { commit: "abc1234" });
  return { ...opened, storage, rerun: rerunModel };
}

describe("Runs", () => {
  it("say what was fixed and what broke, whatever the order of the rows", async () => {
    const { sendRequest, rerun: rerunModel } = await openHistory();
    assert.equal(await sendRequest("runChange"), null);
    await rerunModel({
      "gold.csv": table("gold", getGold, [...Array(count).keys()].reverse()),
      "m.csv": createFilesWithErrors(30, 42),
    });
    const change = await sendRequest("runChange");
    assert.equal(describeChange(change), "accuracy 94.0 ▲14.0 · 30 fixed · 2 broken · p < 0.001");
    assert.equal(change.baseline.commit, "abc1234");
    assert.ok(change.metrics[1].test === "paired bootstrap" && change.metrics[1].p < 0.01);
    assert.equal(change.cells.find(({ gold, predicted }: any) => gold === "a" && predicted === "b").change, -14);
    assert.deepEqual(
      (await sendRequest("examples", { focus: "broken", start: 0, count: 9 })).examples.map(({ id }: any) => id).sort(),
      ["e40", "e41"],
    );
    assert.equal((await sendRequest("runChange", undefined, { filter: "gold = a" })).fixed, 15);
    assert.equal(
      await sendRequest("count", { query: "gold = a AND baseline_prediction = b AND m.prediction != b" }),
      15,
    );
  });

  it("call a small change noise, for F1 too", async () => {
    const { sendRequest, rerun: rerunModel } = await openHistory();
    await rerunModel({ "m.csv": createFilesWithErrors(6, 44) });
    const change = await sendRequest("runChange");
    assert.match(describeChange(change), /6 fixed · 4 broken · p = 0\.75, within noise$/);
    assert.ok(change.metrics[1].p > 0.3);
  });

  it("say when the test set changed, and credit no edit with it", async () => {
    const { sendRequest, rerun: rerunModel } = await openHistory();
    const rows = [...Array(count + 1).keys()].slice(2);
    await rerunModel({
      "gold.csv": table("gold", (row) => getGold(row + Number(row === 5)), rows),
      "m.csv": createFilesWithErrors(0, 40, rows),
      "n.csv": createFilesWithErrors(0, 10, rows),
    });
    assert.match(
      describeChange(await sendRequest("runChange")),
      /0 fixed · 0 broken · the test set changed: 1 added, 2 removed, 1 relabelled$/,
    );
  });

  it("notice a change of gold that leaves a sentence's labels as they were", async () => {
    const parse = (head: number) =>
      `1\ta\t_\tX\t_\t_\t0\troot\t_\t_\n2\tb\t_\tX\t_\t_\t1\tdep\t_\t_\n3\tc\t_\tX\t_\t_\t${head}\tdep\t_\t_\n\n`;
    const { sendRequest, directory, reload } = await openExperiment(
      { "gold.conllu": parse(1), "m.conllu": parse(2) },
      undefined,
      {
        storage: createTempDirectory({}),
      },
    );
    await sendRequest("recordRun", {});
    writeFiles(directory, { "gold.conllu": parse(2) });
    await reload();
    assert.match(
      describeChange(await sendRequest("runChange")),
      /0 fixed · 0 broken · the test set changed: 1 relabelled/,
    );
  });

  it("keep one run for a script that writes its models one after another", async () => {
    const { sendRequest, rerun: rerunModel } = await openHistory();
    await rerunModel({ "m.csv": createFilesWithErrors(0, 20) });
    await rerunModel({ "n.csv": createFilesWithErrors(0, 5) });
    assert.equal((await sendRequest("runHistory", {})).runs.length, 2);
    assert.deepEqual(
      [(await sendRequest("runChange")).fixed, (await sendRequest("runChange", undefined, { model: "n" })).fixed],
      [20, 5],
    );
  });

  it("never take a half-written file for the baseline", async () => {
    const { sendRequest, rerun: rerunModel } = await openHistory();
    await rerunModel({ "m.csv": createFilesWithErrors(0, 20, [...Array(90).keys()]) });
    await rerunModel({ "m.csv": createFilesWithErrors(0, 20) });
    const { fixed, broken } = await sendRequest("runChange");
    assert.deepEqual([fixed, broken, (await sendRequest("runHistory", {})).runs.length], [20, 0, 2]);
  });

  it("are not added by a reload, are bounded, and keep the pinned one", async () => {
    const { sendRequest, rerun: rerunModel, storage } = await openHistory();
    await rerunModel({});
    const { runs } = await sendRequest("runHistory", {});
    assert.equal(runs.length, 1);
    await sendRequest("pinRun", { id: runs[0].id });
    for (let wrong = 1; wrong <= 103; wrong++) await rerunModel({ "m.csv": createFilesWithErrors(0, wrong) });
    assert.equal(readdirSync(join(storage, "runs")).length, 2 * 101 + 1);
    assert.equal((await sendRequest("runChange")).broken, 63);
  }).timeout(120_000);

  it("open as format 1 stored them, beside damaged and later ones", async () => {
    const encodeArray = ($array: string, values: string) => ({ $array, values });
    const storage = createTempDirectory({
      "runs/1-1.run.json": {
        version: 1,
        id: "1-1",
        time: 1,
        task: "classification",
        examples: 2,
        models: [{ name: "m", stamp: "s", metrics: { accuracy: 0.5 }, missing: 0 }],
      },
      "runs/1-1.outcomes.json.gz": gzipSync(
        JSON.stringify({
          version: 1,
          ids: ["y", "x"],
          gold: encodeArray("Int32Array", "-78613538,1469464775"),
          models: [{ name: "m", verdicts: encodeArray("Uint8Array", "1,0"), resamples: {} }],
        }),
      ),
      "runs/2-1.run.json": "{",
      "runs/3-1.run.json": { version: 3 },
    });
    const { sendRequest } = await openExperiment({ "m.csv": "id,gold,prediction\nx,a,a\ny,b,b\n" }, undefined, {
      storage,
    });
    assert.match(
      describeChange(await sendRequest("runChange")),
      /^accuracy 100\.0 ▲50\.0 · 1 fixed · 0 broken · p = 1\.00/,
    );
  });

  it("mark results that are older than the code", async () => {
    const { sendRequest, directory } = await openExperiment({ "m.csv": "gold,prediction\na,a\n", "features.py": "" }, [
      "m.csv",
    ]);
    assert.equal(await sendRequest("newerSourceFile", { saved: [] }), undefined);
    writeFileSync(join(directory, "features.py"), "x = 1");
    utimesSync(join(directory, "m.csv"), 1, 1);
    assert.equal(await sendRequest("newerSourceFile", { saved: [] }), join(directory, "features.py"));
  });

  it("take a prompt that the sources name for code, and nothing that they exclude", async () => {
    const { sendRequest, directory } = await openExperiment({
      "e.offdiag.json": { examples: "m.csv", sources: ["prompts", "!prompts/old/**"] },
      "m.csv": "gold,prediction\na,a\n",
      "prompts/new.txt": "",
    });
    const saved = ["prompts/new.txt", "prompts/old/first.txt", "README.md"].map((name) => join(directory, name));
    assert.deepEqual(await Promise.all(saved.map((file) => sendRequest("isSource", { file }))), [true, false, false]);
    utimesSync(join(directory, "m.csv"), 1, 1);
    assert.equal(await sendRequest("newerSourceFile", { saved }), saved[0]);
  });

  it("are compared for two files, with the same p as two models", async () => {
    const files = {
      "gold.csv": table("gold", getGold),
      "old.csv": createFilesWithErrors(0, 12),
      "new.csv": createFilesWithErrors(9, 14),
    };
    const before = await (await openExperiment(files, ["gold.csv", "old.csv"])).sendRequest("snapshot");
    const { models } = await (await openExperiment(files, ["gold.csv", "new.csv"])).sendRequest("diff", before);
    assert.deepEqual([models.new.fixed.length, models.new.broken], [9, ["e12", "e13"]]);
    assertClose(
      models.new.mcnemar_p,
      (await (await openExperiment(files)).sendRequest("report")).comparisons[0].mcnemar_p,
    );
  });
});

describe("An experiment's command", () => {
  const createConsentStub = (isTrusted: boolean, approved: string | undefined, isApproved: boolean) => {
    const log: string[] = [];
    const confirm = async (command: string) => log.push(`asked ${command}`) > 0 && isApproved;
    return {
      log,
      isTrusted,
      approved,
      confirm,
      saveApproval: async (command: string) => void log.push(`kept ${command}`),
    };
  };

  for (const [name, consentStub, expectedResult, log] of [
    ["never runs untrusted, even if agreed to before", createConsentStub(false, "make", true), "untrusted", []],
    ["does not run without a yes", createConsentStub(true, undefined, false), "declined", ["asked make"]],
    ["is asked about once", createConsentStub(true, "make", false), "yes", []],
    [
      "is asked about again when it changes",
      createConsentStub(true, "make all", true),
      "yes",
      ["asked make", "kept make"],
    ],
  ] as const) {
    it(name, async () =>
      assert.deepEqual([await checkRunPermission("make", consentStub), consentStub.log], [expectedResult, log]),
    );
  }

  it("is shown with nothing hidden", () => {
    assert.equal(escapeHiddenCharacters(`make${" ".repeat(500)};\nrm\u202e`), "make ⟨500 spaces⟩ ;\\u{a}rm\\u{202e}");
  });
});
