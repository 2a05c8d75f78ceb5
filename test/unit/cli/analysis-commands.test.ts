import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { join, resolve } from "node:path";
import { createTempDirectory, type Files, openExperiment } from "../support.ts";
import { createSyntheticFiles, syntheticTopics } from "../topics/synthetic-corpus.ts";

const CLI_PATH = resolve("dist/cli.cjs");

function runCli(directory: string, args: string[], options: object = {}, nodeArgs: string[] = []) {
  return spawnSync(process.execPath, [...nodeArgs, CLI_PATH, ...args], {
    cwd: directory,
    encoding: "utf8",
    ...options,
  });
}

function runForJson(directory: string, ...args: string[]) {
  const { status, stdout, stderr } = runCli(directory, [...args, "--json"]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

const createRows = (count: number, createRow: (row: number) => string) =>
  Array.from({ length: count }, (_, row) => `${createRow(row)}\n`).join("");

describe("The analysis commands", () => {
  it("slices finds the value on which a model fails, as a query that eval accepts", () => {
    const rows = createRows(200, (row) => {
      const [gold, other] = row % 2 ? "ab" : "ba";
      return row % 5 === 0 ? `scan,${gold},${other}` : `${row % 5 < 3 ? "web" : "mail"},${gold},${gold}`;
    });
    const directory = createTempDirectory({ "m.csv": `channel,gold,prediction\n${rows}` });
    const [{ query, examples, errors }] = runForJson(directory, "slices", "m.csv").slices;
    assert.deepEqual([query, examples, errors], ["channel = scan", 40, 40]);
    assert.equal(runForJson(directory, "eval", "m.csv", "--filter", query).models.m.metrics.accuracy, 0);
    assert.match(runCli(directory, ["slices", "m.csv"]).stdout, /channel = scan +40 +40 +100\.0 +< 0\.001/);
  });

  it("suspects lists the surest disagreement first", () => {
    const directory = createTempDirectory({
      "m.csv": "id,gold,prob_a,prob_b\n1,a,0.9,0.1\n2,b,0.2,0.8\n3,a,0.4,0.6\n4,b,0.99,0.01\n",
    });
    const { suspects } = runForJson(directory, "suspects", "m.csv");
    assert.deepEqual(
      suspects.map(({ id, gold, suggested }) => `${id} ${gold} ${suggested}`),
      ["4 b a", "3 a b"],
    );
    assert.match(runCli(directory, ["suspects", "m.csv"]).stdout, /\n4 +b +a.*\n3 +a +b/);
  });

  it("topics recovers synthetic subjects", () => {
    const directory = createTempDirectory(createSyntheticFiles({}, false, 400));
    const topics: any[] = Object.values(runForJson(directory, "topics", "a.offdiag.json").topics);
    const subjects = topics.map(({ keywords }) =>
      syntheticTopics.findIndex(({ words }) => words.includes(keywords[2])),
    );
    assert.deepEqual(subjects.toSorted(), [0, 1, 2, 3]);
    assert.match(runCli(directory, ["topics", "a.offdiag.json"]).stdout, /^topic +keywords +% of words +documents/);
  });
});

describe("--corrected", () => {
  const files = {
    "old.csv": "text,gold,prediction\ngood film,pos,pos\nbad film,pos,pos\nnot good,neg,neg\n",
    "new.csv": "text,gold,prediction\nbad film,pos,neg\nnot good,neg,neg\ngood film,pos,pos\n",
  };

  for (const [file, id] of [
    ["old.csv", "1"],
    ["new.csv", "0"],
  ]) {
    it(`applies the corrections of ${file} in eval, and to both sides of diff`, async () => {
      const { directory, sendRequest } = await openExperiment(files, [file]);
      await sendRequest("saveNote", { id, label: "neg" });
      const getAccuracy = (...args: string[]) =>
        Object.values<any>(runForJson(directory, "eval", file, ...args).models)[0].metrics.accuracy;
      assert.deepEqual([getAccuracy(), getAccuracy("--corrected")], file === "old.csv" ? [1, 2 / 3] : [2 / 3, 1]);

      const getDiff = (...args: string[]) => {
        const { models, test_set } = runForJson(directory, "diff", "old.csv", "new.csv", ...args);
        return [models.new.fixed, models.new.broken, test_set];
      };
      assert.deepEqual(getDiff(), [[], ["0"], undefined]);
      assert.deepEqual(getDiff("--corrected"), [["0"], [], undefined]);
    });
  }
});

describe("The p of diff", () => {
  /** Every prediction is within the default tolerance, so McNemar's test sees no change. Only group x improves. */
  const createFile = (errorOfX: number, rowCount = 60) =>
    `id,group,gold,prediction\n${createRows(rowCount, (row) => `r${row},${"xy"[row % 2]},${row}.5,${row + 0.5 + (row % 2 ? 1 : errorOfX)}`)}`;
  const files: Files = { "old.csv": createFile(2), "new.csv": createFile(0.25), "short.csv": createFile(0.25, 50) };

  for (const [args, expected] of [
    [["new.csv"], 2 / 1001],
    [["short.csv"], 2 / 1001],
    [["new.csv", "--filter", "group = x"], 2 / 1001],
    [["new.csv", "--filter", "group = y"], 1],
  ] as const) {
    it(`tests the primary metric against ${args.join(" ")}`, () => {
      const [model]: any[] = Object.values(runForJson(createTempDirectory(files), "diff", "old.csv", ...args).models);
      assert.deepEqual([model.metric, model.test, model.p, model.mcnemar_p], ["mae", "paired bootstrap", expected, 1]);
    });
  }

  it("leaves out the examples that either side did not predict", () => {
    // The error is large in group x, which is all that the later file lacks.
    const partial = createFile(50).replace(/(,x,[\d.]+,)[\d.]+/g, "$1");
    const directory = createTempDirectory({ "old.csv": createFile(50), "partial.csv": partial });
    for (const pair of [
      ["old.csv", "partial.csv"],
      ["partial.csv", "old.csv"],
    ]) {
      const [model]: any[] = Object.values(runForJson(directory, "diff", ...pair).models);
      assert.equal(model.p, 1);
    }
  });

  it("is the one that is printed", () => {
    const { stdout } = runCli(createTempDirectory(files), ["diff", "old.csv", "new.csv"]);
    assert.match(stdout, /new +MAE, paired bootstrap +0 +0 +p = 0\.002/);
  });
});

describe("The command line's output", () => {
  const files = {
    "m.csv": "gold,prediction\n体育新闻,体育新闻\nweather,体育新闻\n",
    "values.csv": "id,gold,prediction\n1,0.5,0.75\n2,1.5,\n3,2.5,2.25\n4,9.5,\n",
  };

  it("aligns labels that are two columns wide", () => {
    const lines = runCli(createTempDirectory(files), ["eval", "m.csv"]).stdout.split("\n");
    const [wide, narrow] = ["体育新闻", "weather"].map((label) => lines.find((line) => line.startsWith(label)));
    assert.equal(wide.length + 4, narrow.length);
  });

  it("shows coverage, and fails a requirement on a metric that omits examples", () => {
    const directory = createTempDirectory(files);
    const args = ["eval", "values.csv", "--require", "mae < 1"];
    const { status, stdout, stderr } = runCli(directory, args);
    assert.match(stdout, /MAE +0\.250 \(coverage 50\.0%\)/);
    assert.match(stderr, /failed: values has mae 0\.25 on only 50\.0% of the examples/);
    assert.equal(status, 1);
    assert.equal(runCli(directory, [...args, "--filter", "values.prediction != (missing)"]).status, 0);
  });

  it("exits with 3 if standard output cannot be written", () => {
    const directory = createTempDirectory(files);
    const readOnlyDescriptor = openSync(join(directory, "values.csv"), "r");
    const { status, stderr } = runCli(directory, ["eval", "m.csv"], { stdio: ["ignore", readOnlyDescriptor, "pipe"] });
    closeSync(readOnlyDescriptor);
    assert.match(stderr, /^offdiag: Cannot write to standard output: /);
    assert.equal(status, 3);
  });

  for (const [requirement, expectedStatus] of [
    ["accuracy > 0", 0],
    ["accuracy > 0.9", 1],
  ] as const) {
    it(`keeps exit status ${expectedStatus} if the reader closes the pipe`, async () => {
      const args = [CLI_PATH, "eval", "m.csv", "--require", requirement];
      const child = spawn(process.execPath, args, {
        cwd: createTempDirectory(files),
        stdio: ["ignore", "pipe", "ignore"],
      });
      child.stdout.destroy();
      assert.equal((await once(child, "exit"))[0], expectedStatus);
    });
  }

  it("exits with 3 after an internal error, and says that it is one", () => {
    // Counting the outcomes of a load calls this method.
    const directory = createTempDirectory({
      ...files,
      "fault.cjs": 'Uint32Array.prototype.forEach = () => { throw new TypeError("injected"); };',
    });
    const { status, stderr } = runCli(directory, ["eval", "m.csv"], {}, ["--require", "./fault.cjs"]);
    assert.match(stderr, /^offdiag: Internal error in Offdiag.*injected$/m);
    assert.equal(status, 3);
  });
});
