import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { moveNotes } from "../../../src/workspace/notes-rename.ts";
import { openExperiment, writeFiles } from "../support.ts";

/** The notes files in this directory were written by Offdiag 0.2.0. */
const readFixture = (name: string) => readFileSync(join(import.meta.dirname, "notes-version-1", name), "utf8");
const [ROWS, IDS] = ["rows.csv", "ids.csv"].map(readFixture);
const [ROW_NOTES, ID_NOTES] = ["rows.offdiag-notes", "ids.offdiag-notes"].map(readFixture);
const EXPECTED = {
  "tag = negation": ["not bad at all"],
  "tag = sarcasm": ["great: it broke"],
  corrected: ["great: it broke"],
  noted: ["so slow"],
};

function reverseRows(csv: string) {
  const [header, ...rows] = csv.trim().split(/\r?\n/);
  return `${[header, ...rows.reverse()].join("\n")}\n`;
}

async function openProject(files: Record<string, string | object>, name: string) {
  const { directory, engine, sendRequest } = await openExperiment(files, [name]);
  const getPath = (file: string) => join(directory, file);
  const loadProject = async (file = name) => assert.equal((await engine.load([getPath(file)])).diagnostic, undefined);
  const listTexts = async (focus: string) =>
    (await sendRequest("examples", { focus, start: 0, count: 99 })).examples.map(({ text }: any) => text).sort();
  return {
    directory,
    sendRequest,
    load: loadProject,
    getPath,
    listTexts,
    write: (changed: Record<string, string | object>) => writeFiles(directory, changed),
    listNotesFiles: () => readdirSync(directory).filter((file) => file.endsWith(".offdiag-notes")),
    async rename(oldName: string, newName: string) {
      renameSync(getPath(oldName), getPath(newName));
      await moveNotes(getPath(oldName), getPath(newName));
    },
    async assertFixtureNotes() {
      for (const [query, texts] of Object.entries(EXPECTED)) assert.deepEqual(await listTexts(query), texts, query);
    },
  };
}

describe("A note's example", () => {
  it("stays the same through any insertions, removals and reorderings of rows without ids", async () => {
    const texts = [..."abcdefgh"].map((letter) => `sentence ${letter}`);
    const toCsv = (rows: string[]) => `text,gold,prediction\n${rows.map((text) => `${text},pos,pos\n`).join("")}`;
    const versions = fc.array(fc.shuffledSubarray(texts, { minLength: 2 }), { minLength: 2, maxLength: 4 });
    const property = fc.asyncProperty(versions, async (rowLists) => {
      const project = await openProject({ "m.csv": toCsv(rowLists[0]) }, "m.csv");
      const tagged = new Set<string>();
      for (const rows of rowLists) {
        project.write({ "m.csv": toCsv(rows) });
        await project.load();
        await project.sendRequest("saveNote", { id: "1", addTags: [rows[1]] });
        tagged.add(rows[1]);
        for (const [row, text] of rows.entries()) {
          const { tags } = await project.sendRequest("review", { id: String(row) });
          assert.deepEqual(
            tags.map(({ tag }: any) => tag),
            tagged.has(text) ? [text] : [],
          );
        }
        const { detached } = await project.sendRequest("noteSummary");
        assert.deepEqual(
          detached.flatMap(({ tags }: any) => tags).sort(),
          [...tagged].filter((text) => !rows.includes(text)).sort(),
        );
      }
    });
    await fc.assert(property, { seed: 16, numRuns: 15 });
  });

  it("stays the same when the id column is selected or changed", async () => {
    // Both columns have the values x and y, on opposite rows.
    const data = "first,second,text,gold,prediction\nx,y,one,pos,neg\ny,x,two,neg,neg\n";
    const createSettings = (id?: string) => ({
      "e.offdiag.json": { examples: "m.csv", columns: { id, text: "text" } },
    });
    const project = await openProject({ "m.csv": data, ...createSettings() }, "e.offdiag.json");
    const { examples } = await project.sendRequest("examples", { focus: 'text = "one"', start: 0, count: 1 });
    await project.sendRequest("saveNote", { id: examples[0].id, addTags: ["start"] });
    for (const [column, id] of [
      ["first", "x"],
      ["second", "y"],
    ]) {
      project.write(createSettings(column));
      await project.load();
      await project.sendRequest("saveNote", { id, addTags: [column] });
      assert.deepEqual(await project.listTexts(`tag = start AND tag = first AND tag = ${column}`), ["one"]);
    }
    assert.equal(readFileSync(project.getPath("e.offdiag-notes"), "utf8").trim().split("\n").length, 2);
  });

  it("is the one on which typing started, if the rows are reordered before the save", async () => {
    const project = await openProject({ "m.csv": ROWS }, "m.csv");
    const identity = await project.sendRequest("exampleIdentity", { id: "0" });
    project.write({ "m.csv": reverseRows(ROWS) });
    await project.load();
    await project.sendRequest("saveNote", { id: "0", identity, note: "typed slowly" });
    assert.deepEqual(await project.listTexts("noted"), ["not bad at all"]);
  });

  it("keeps its note when its text is edited, if it has an id", async () => {
    const project = await openProject({ "m.csv": IDS }, "m.csv");
    await project.sendRequest("saveNote", { id: "e", note: "typo" });
    project.write({ "m.csv": IDS.replace("so slow", "too slow") });
    await project.load();
    assert.deepEqual(await project.listTexts("noted"), ["too slow"]);
  });
});

function addCounter(table: string) {
  const lines = table.trimEnd().split("\n");
  return `${lines.map((line, index) => `${index || "PassengerId"},${line}`).join("\n")}\n`;
}

describe("Version 1 notes", () => {
  for (const [kind, data, notes] of [
    ["row numbers", ROWS, ROW_NOTES],
    ["row numbers beside a column that is now inferred as the id", addCounter(ROWS), ROW_NOTES],
    ["ids", IDS, ID_NOTES],
  ]) {
    it(`with ${kind} are read unchanged, and follow their examples once migrated`, async () => {
      const project = await openProject({ "m.csv": data, "m.offdiag-notes": notes }, "m.csv");
      await project.assertFixtureNotes();
      assert.equal(readFileSync(project.getPath("m.offdiag-notes"), "utf8"), notes);
      await project.sendRequest("migrateNotes");
      assert.deepEqual(project.listNotesFiles(), ["m.csv.offdiag-notes"]);
      project.write({ "m.csv": reverseRows(data) });
      await project.load();
      await project.assertFixtureNotes();
    });
  }

  it("of an experiment are migrated in place by a save, and survive another id column", async () => {
    const files = { "m.csv": IDS, "m.offdiag-notes": ID_NOTES, "m.offdiag.json": { examples: "m.csv" } };
    const project = await openProject(files, "m.offdiag.json");
    await project.sendRequest("saveNote", { id: "b", addTags: ["new"] });
    assert.deepEqual(project.listNotesFiles(), ["m.offdiag-notes"]);
    project.write({ "m.offdiag.json": { examples: "m.csv", columns: { id: "ticket" } } });
    await project.load();
    await project.assertFixtureNotes();
  });

  it("with the numbers of an index column that starts at 1 stay on their rows", async () => {
    const files = { "m.csv": readFixture("index.csv"), "m.offdiag-notes": readFixture("index.offdiag-notes") };
    const project = await openProject(files, "m.csv");
    await project.assertFixtureNotes();
    await project.sendRequest("migrateNotes");
    await project.assertFixtureNotes();
  });

  it("of a data file are used by an experiment that has no notes of its own", async () => {
    const files = { "m.csv": ROWS, "m.offdiag-notes": ROW_NOTES, "other.offdiag.json": { examples: "m.csv" } };
    const project = await openProject(files, "other.offdiag.json");
    await project.sendRequest("migrateNotes");
    await project.assertFixtureNotes();
    assert.deepEqual(project.listNotesFiles(), ["m.csv.offdiag-notes"]);
  });

  it("with row numbers apply to data that has since gained ids", async () => {
    await (await openProject({ "m.csv": IDS, "m.offdiag-notes": ROW_NOTES }, "m.csv")).assertFixtureNotes();
  });

  it("stay detached if their row is gone, and keep unknown keys exactly", async () => {
    const notes = `${ROW_NOTES}{"id":"1","ticket":12345678901234567890}\n{"id":"5","note":"orphan"}\n`;
    const project = await openProject({ "m.csv": ROWS, "m.offdiag-notes": notes }, "m.csv");
    await project.sendRequest("migrateNotes");
    project.write({ "m.csv": `${ROWS}a new row,pos,pos\n` });
    await project.load();
    await project.assertFixtureNotes();
    const { detached, file } = await project.sendRequest("noteSummary");
    const lines = readFileSync(file, "utf8").split("\n");
    assert.deepEqual(
      detached.map(({ line }: any) => JSON.parse(lines[line - 1])),
      [{ row: 5, note: "orphan" }],
    );
    assert.ok(lines.some((line) => line.includes('"ticket":12345678901234567890')));
  });
});

describe("The name of the notes file", () => {
  const CONLL = "Ada B-PER B-PER\nsang O O\n\nRome B-LOC O\nfell O O\n";

  it("differs between eng.testa and eng.testb", async () => {
    const project = await openProject({ "eng.testa": CONLL, "eng.testb": CONLL }, "eng.testa");
    const { examples } = await project.sendRequest("examples", { start: 0, count: 1 });
    await project.sendRequest("saveNote", { id: examples[0].id, note: "only a" });
    await project.load("eng.testb");
    assert.deepEqual([await project.listTexts("noted"), project.listNotesFiles()], [[], ["eng.testa.offdiag-notes"]]);
  });

  for (const first of ["a.csv", "a.offdiag.json"]) {
    it(`loses no note of a shared version 1 file when ${first} is opened first`, async () => {
      const files = { "a.csv": IDS, "a.tsv": IDS.replaceAll(",", "\t"), "a.offdiag-notes": ID_NOTES };
      const experiment = { "a.offdiag.json": { examples: "a.csv" } };
      const project = await openProject(first === "a.csv" ? files : { ...files, ...experiment }, first);
      await project.sendRequest("saveNote", { id: "b", addTags: ["csv"] });
      project.write(experiment);
      for (const name of ["a.tsv", "a.csv", "a.offdiag.json"]) {
        await project.load(name);
        await project.sendRequest("migrateNotes");
        await project.assertFixtureNotes();
        assert.equal((await project.listTexts("tag(csv)")).length, name === "a.tsv" ? 0 : 1, name);
      }
    });
  }

  for (const name of ["m.offdiag.json", "m-2.offdiag.json"]) {
    it(`stays when ${name} is created for a directly opened file`, async () => {
      const project = await openProject({ "m.csv": ROWS }, "m.csv");
      await project.sendRequest("saveNote", { id: "0", note: "before" });
      project.write({ [name]: { examples: "m.csv" } });
      await project.load(name);
      await project.sendRequest("saveNote", { id: "4", note: "after" });
      for (const opened of [name, "m.csv"]) {
        await project.load(opened);
        assert.deepEqual(await project.listTexts("noted"), ["not bad at all", "so slow"]);
      }
    });
  }

  for (const isMigrated of [false, true]) {
    const state = isMigrated ? "migrated" : "version 1";
    it(`follows a moved data file, with ${state} notes`, async () => {
      const project = await openProject({ "m.csv": ROWS, "m.offdiag-notes": ROW_NOTES }, "m.csv");
      if (isMigrated) await project.sendRequest("migrateNotes");
      mkdirSync(project.getPath("old"));
      await project.rename("m.csv", "old/n.csv");
      await project.load("old/n.csv");
      await project.assertFixtureNotes();
      assert.deepEqual(project.listNotesFiles(), []);
    });

    it(`follows a renamed experiment, with ${state} notes`, async () => {
      const files = { "m.csv": ROWS, "m.offdiag-notes": ROW_NOTES, "m.offdiag.json": { examples: "m.csv" } };
      const project = await openProject(files, "m.offdiag.json");
      if (isMigrated) await project.sendRequest("migrateNotes");
      await project.rename("m.offdiag.json", "final.offdiag.json");
      await project.load("final.offdiag.json");
      await project.assertFixtureNotes();
      assert.deepEqual(project.listNotesFiles(), ["final.offdiag-notes"]);
    });
  }

  it("is never that of another notes file after a rename", async () => {
    const project = await openProject({ "m.csv": ROWS, "m.csv.offdiag-notes": ROW_NOTES }, "m.csv");
    writeFileSync(project.getPath("n.csv.offdiag-notes"), ID_NOTES);
    await assert.rejects(project.rename("m.csv", "n.csv"), /n.csv.offdiag-notes already exists/);
    assert.equal(readFileSync(project.getPath("n.csv.offdiag-notes"), "utf8"), ID_NOTES);
    assert.ok(existsSync(project.getPath("m.csv.offdiag-notes")));
  });
});

describe("A note on a parsed format without ids", () => {
  const createConllu = (word: string) => `1\t${word}\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n`;
  const formats: [name: string, createExample: (word: string) => string, task: string][] = [
    ["m.conll", (word) => `${word} B-PER\nsang O\n\n`, "spans"],
    ["m.conllu", createConllu, "dependency"],
    ["m.trees", (word) => `(S (NP (NN ${word})) (VP (VBD sang)))\n`, "constituency"],
  ];
  for (const [name, createExample, task] of formats) {
    it(`stays on its sentence when another is inserted, for ${task}`, async () => {
      const createFiles = (words: string[]) => ({
        [name]: words.map(createExample).join(""),
        [`out-${name}`]: words.map(createExample).join(""),
        "e.offdiag.json": { task, examples: name, models: { m: `out-${name}` } },
      });
      const project = await openProject(createFiles(["Ada", "Bob"]), "e.offdiag.json");
      const { examples } = await project.sendRequest("examples", { focus: "word(bob)", start: 0, count: 1 });
      await project.sendRequest("saveNote", { id: examples[0].id, note: "on Bob" });
      project.write(createFiles(["Cy", "Ada", "Bob"]));
      await project.load();
      assert.deepEqual(await project.listTexts("noted"), [examples[0].text]);
    });
  }
});
