import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import * as fc from "fast-check";
import { Engine } from "../../../src/engine/engine.ts";
import { createTempDirectory, openExperiment } from "../support.ts";

const HEADER = '{"offdiagNotes":2}\n';
/** The first ten are wrong. */
const data = `id,gold,prediction\n${Array.from({ length: 40 }, (_, row) => `e${row},${row < 30 ? "neg" : "pos"},${row < 10 || row >= 30 ? "pos" : "neg"}\n`).join("")}`;

async function openWithNotes(notes?: string, csv = data) {
  const opened = await openExperiment({ "m.csv": csv, ...(notes !== undefined && { "m.csv.offdiag-notes": notes }) }, [
    "m.csv",
  ]);
  const path = join(opened.directory, "m.csv.offdiag-notes");
  const countMatches = (query: string, scope?: object) => opened.sendRequest("count", { query }, scope);
  // The identity keys have their own tests, in note-identity.test.ts.
  const readNotesFile = () => readFileSync(path, "utf8").replaceAll(/,"idColumn":"id","inputs":"[^"]+"/g, "");
  return { ...opened, path, countMatches, readNotesFile };
}

describe("The notes file", () => {
  it("has a version and a sorted line per id, and leaves the data alone", async () => {
    const { sendRequest, readNotesFile, directory } = await openWithNotes();
    await sendRequest("saveNote", { id: "e2", note: "two\nlines" });
    await sendRequest("saveNote", { id: "e1", addTags: ["sarcasm", " negation "] });
    await sendRequest("saveNote", { id: "e1", label: "POS" });
    assert.equal(
      readNotesFile(),
      `${HEADER}{"id":"e1","label":"pos","was":"neg","tags":["negation","sarcasm"]}\n{"id":"e2","note":"two\\nlines"}\n`,
    );
    await sendRequest("saveNote", { id: "e1", label: "", removeTags: ["negation", "sarcasm"] });
    await sendRequest("saveNote", { id: "e2", note: "" });
    assert.equal(readNotesFile(), HEADER);
    assert.equal(readFileSync(join(directory, "m.csv"), "utf8"), data);
    assert.deepEqual(readdirSync(directory), ["m.csv", "m.csv.offdiag-notes"]);
  });

  it("keeps unknown keys and notes on removed ids, whatever its line ends", async () => {
    const header = '{"offdiagNotes":2,"team":"a"}';
    const removed = '{"id": "gone", "tags": ["x"], "ticket": 12345678901234567890}';
    const { sendRequest, readNotesFile, countMatches } = await openWithNotes(
      `\uFEFF${header}\r\n${removed}\r\n\r\n{"id":"e1","by":"me"}\r\n`,
    );
    await sendRequest("saveNote", { id: "e1", addTags: ["x"] });
    assert.equal(readNotesFile(), `${header}\n{"id":"e1","tags":["x"],"by":"me"}\n${removed}\n`);
    assert.equal((await sendRequest("noteSummary")).detachedCount, 1);
    assert.equal(await countMatches("tag = x"), 1);
  });

  const invalidCases: [string, string, RegExp][] = [
    [
      "a merge conflict",
      `${HEADER}<<<<<<< HEAD\n{"id":"e1"}\n=======\n>>>>>>> other\n`,
      /line 2: this is a merge conflict/,
    ],
    ["a newer version", '{"offdiagNotes":3}\n["anything"]\n', /line 1: .*newer Offdiag/],
    ["no version", '{"id":"e1","note":"x"}\n', /line 1: the first line must be/],
    ["a line cut short", `${HEADER}{"id":"e1","no`, /line 2: expected a JSON object/],
    ["a repeated id", `${HEADER}{"id":"e1"}\n{"id":"e1"}\n`, /line 3: the id "e1" has a line already/],
    ["tags that are no list", `${HEADER}{"id":"e1","tags":"x"}\n`, /line 2: "tags" must be a list/],
  ];
  for (const [description, text, message] of invalidCases) {
    it(`is rejected and left as it is with ${description}`, async () => {
      const { sendRequest, readNotesFile, countMatches } = await openWithNotes(text);
      await assert.rejects(sendRequest("saveNote", { id: "e3", note: "x" }), message);
      await assert.rejects(countMatches("tag = x"), message);
      assert.equal(readNotesFile(), text);
      assert.equal((await sendRequest("summaryMetrics")).errors, 10);
    });
  }

  it("gives back any tag and note, and a query for the tag", async () => {
    const { sendRequest, countMatches } = await openWithNotes();
    const text = fc
      .string({ unit: fc.constantFrom(...'aé "\\<=\n\r\u2028()😀'), maxLength: 9 })
      .map((each) => each.trim());
    const property = fc.property(text.filter(Boolean), text, async (tag, note) => {
      await sendRequest("saveNote", { id: "e1", addTags: [tag], note });
      const review = await sendRequest("review", { id: "e1" });
      assert.deepEqual(
        [review.tags[0].tag, review.note ?? "", await countMatches(review.tags[0].query)],
        [tag, note, 1],
      );
      await sendRequest("saveNote", { id: "e1", removeTags: [tag] });
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it("is read again when someone else has changed it", async () => {
    const { sendRequest, path, countMatches } = await openWithNotes();
    assert.equal(await countMatches("tag = x"), 0);
    writeFileSync(path, `${HEADER}{"id":"e1","tags":["x"]}\n`);
    assert.ok((await sendRequest("rereadNotes")).includes(path));
    assert.equal(await countMatches("tag = x"), 1);
  });

  it("fails without retrying the lock in a directory that is not writable", async function () {
    this.timeout(8000);
    const { sendRequest, directory, readNotesFile } = await openWithNotes();
    await sendRequest("saveNote", { id: "e1", note: "first" });
    const before = readNotesFile();
    // Root bypasses file permissions, so the test runs as the user "nobody".
    const isRoot = process.geteuid?.() === 0;
    chmodSync(directory, 0o555);
    if (isRoot) process.seteuid?.(65534);
    try {
      await assert.rejects(
        sendRequest("saveNote", { id: "e2", note: "x" }),
        /not saved \(its directory is not writable\)/,
      );
    } finally {
      if (isRoot) process.seteuid?.(0);
      chmodSync(directory, 0o755);
    }
    assert.equal(readNotesFile(), before);
  });

  it("is neither read nor written through a link out of an untrusted workspace", async () => {
    const outside = join(createTempDirectory({ external: HEADER }), "external");
    const directory = createTempDirectory({ "m.csv": data });
    symlinkSync(outside, join(directory, "m.csv.offdiag-notes"));
    const engine = new Engine({ assets: resolve("dist"), allowedDirectories: [directory] });
    await engine.load([join(directory, "m.csv")]);
    await assert.rejects(engine.sendRequest("review", {}, { id: "e1" }), /outside the workspace/);
    await assert.rejects(engine.sendRequest("saveNote", {}, { id: "e1", note: "x" }), /outside the workspace/);
    await engine.close();
    assert.equal(readFileSync(outside, "utf8"), HEADER);
  });
});

describe("Notes from several processes", function () {
  this.timeout(60_000);

  async function spawnWriter(directory: string, ...rest: string[]) {
    const child = fork(resolve("test/unit/insights/note-writer.ts"), [join(directory, "m.csv"), ...rest], {
      execArgv: [],
      stdio: ["ignore", "pipe", "inherit", "ipc"],
    });
    await once(child, "message");
    return child;
  }

  it("survive two windows writing at once", async () => {
    const { directory, countMatches } = await openWithNotes();
    const windows = await Promise.all(["left", "right"].map((tag) => spawnWriter(directory, tag, "40")));
    for (const window of windows) window.send("go");
    const codes = await Promise.all(windows.map(async (window) => (await once(window, "exit"))[0]));
    assert.deepEqual(codes, [0, 0]);
    assert.equal(await countMatches("tag = left AND tag = right"), 40);
  });

  it("survive a kill in the middle of a write, whose lock is then taken over", async () => {
    const before = `${HEADER}{"id":"e5","note":"precious"}\n`;
    const { directory, path, sendRequest, readNotesFile } = await openWithNotes(before);
    const window = await spawnWriter(directory, "lost", "1", "stall");
    window.send("go");
    await once(window.stdout as NodeJS.ReadableStream, "data");
    window.kill("SIGKILL");
    await once(window, "exit");
    assert.equal(readNotesFile(), before);
    assert.ok(existsSync(`${path}.lock`));

    await sendRequest("saveNote", { id: "e6", note: "later" });
    assert.equal(readNotesFile(), `${before}{"id":"e6","note":"later"}\n`);
  });
});

describe("Corrected labels", () => {
  it("change the metrics only within a corrected scope", async () => {
    const { sendRequest, countMatches } = await openWithNotes();
    await sendRequest("saveNote", { id: "e0", label: "pos" });
    await sendRequest("saveNote", { id: "e1", label: "pos" });
    await sendRequest("saveNote", { id: "e2", label: "neg" });
    for (const corrected of [false, true]) {
      const { corrections, metrics } = await sendRequest("correctedMetrics", undefined, { corrected });
      assert.deepEqual([corrections, metrics.original.accuracy, metrics.corrected.accuracy], [2, 0.75, 0.8]);
      assert.equal(await countMatches("m.wrong", { corrected }), corrected ? 8 : 10);
      assert.equal(await countMatches("corrected", { corrected }), 2);
    }
    await sendRequest("saveNote", { id: "e1", label: "" });
    assert.equal(await countMatches("m.wrong", { corrected: true }), 9);
  });

  it("lapse when the data no longer has the label that they replaced", async () => {
    const { countMatches } = await openWithNotes(
      `${HEADER}{"id":"e0","label":"pos","was":"other"}\n{"id":"e1","label":"pos"}\n`,
    );
    assert.equal(await countMatches("m.wrong", { corrected: true }), 9);
  });

  it("must be labels of the experiment", async () => {
    const { sendRequest, path } = await openWithNotes();
    await assert.rejects(
      sendRequest("saveNote", { id: "e0", label: "maybe" }),
      /Unknown label "maybe". Labels: "neg", "pos"/,
    );
    assert.ok(!existsSync(path));
  });
});

describe("Tags", () => {
  it("count those that are still wrong after each run", async () => {
    const { sendRequest, directory, reload } = await openWithNotes();
    for (const id of ["e0", "e1", "e2"]) await sendRequest("saveNote", { id, addTags: ["negation"] });
    const tagCount = { tag: "negation", query: "tag = negation", examples: 3 };
    assert.deepEqual((await sendRequest("noteSummary")).tags, [{ ...tagCount, wrong: 3 }]);
    writeFileSync(join(directory, "m.csv"), data.replace("e1,neg,pos", "e1,neg,neg"));
    await reload();
    assert.deepEqual((await sendRequest("noteSummary")).tags, [{ ...tagCount, wrong: 2 }]);
  });

  it("have a query even where a column is named tag", async () => {
    const { sendRequest, countMatches } = await openWithNotes(
      undefined,
      "id,tag,gold,prediction\na,x,1,1\nb,x,0,1\nc,y,0,0\n",
    );
    await sendRequest("saveNote", { id: "c", addTags: ["x"] });
    assert.deepEqual(
      [await countMatches("tag = x"), await countMatches((await sendRequest("noteSummary")).tags[0].query)],
      [2, 1],
    );
  });
});
