import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openExperiment } from "../support.ts";

const DATA = "id,text,gold,prob_pos,size\na,one,pos,0.9,3\nb,two,pos,0.2,1\nc,three,neg,0.6,2\nd,four,neg,0.1,4\n";

async function openExporter(files: Record<string, string | object>) {
  const { sendRequest, directory } = await openExperiment(files);
  const exportText = async (format: string, request = {}, scope = {}) => {
    const file = join(directory, `out.${format}`);
    await sendRequest("exportExamples", { file, format, ...request }, scope);
    return readFileSync(file, "utf8");
  };
  const exportRecords = async (request = {}, scope = {}) =>
    (await exportText("jsonl", request, scope))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  return { sendRequest, directory, exportText, exportRecords };
}

async function openReviewed(data = DATA) {
  const project = await openExporter({ "m.csv": data });
  await project.sendRequest("saveNote", { id: "b", label: "neg", addTags: ["sarcasm", "negation"] });
  await project.sendRequest("saveNote", { id: "c", addTags: ["ambiguous"], note: '=ask "the team",\ntwice' });
  return project;
}

describe("The review columns", () => {
  it("are in the table, and sort with empty cells last", async () => {
    const { sendRequest } = await openReviewed();
    const columns = (await sendRequest("tableColumns")).flatMap(({ key, role }: any) => (role === "review" ? key : []));
    assert.deepEqual(columns, ["review:corrected_label", "review:tags", "review:note"]);
    const sort = { column: "review:tags", descending: false };
    const { ids, cells } = await sendRequest("tablePage", { sort, start: 0, count: 3, columns });
    assert.deepEqual(ids, ["c", "b", "a"]);
    assert.deepEqual(
      columns.map((key: string) => cells[key].texts),
      [
        ["", "neg", ""],
        ["ambiguous", "negation, sarcasm", ""],
        ['=ask "the team",\ntwice', "", ""],
      ],
    );
  });

  it("are absent from the table, which still works, while the notes file is invalid", async () => {
    const { sendRequest, directory } = await openExporter({ "m.csv": DATA });
    writeFileSync(join(directory, "m.csv.offdiag-notes"), "<<<<<<< HEAD\n");
    assert.deepEqual(
      (await sendRequest("tableColumns")).map(({ name }: any) => name),
      ["id", "text", "gold", "m", "size"],
    );
  });

  it("are exported as text that a spreadsheet does not run", async () => {
    const { exportText } = await openReviewed();
    assert.deepEqual((await exportText("csv", { tableSort: "" })).split("\r\n").slice(0, 4), [
      "\uFEFFid,text,gold,m.prediction,m.score,m.right,size,corrected_label,tags,note",
      "a,one,pos,pos,0.9,true,3,,,",
      'b,two,pos,neg,0.8,false,1,neg,"[""negation"",""sarcasm""]",',
      `c,three,neg,pos,0.6,false,2,,"[""ambiguous""]","'=ask ""the team"",\ntwice"`,
    ]);
  });

  it("leave a data column of the same name as it is", async () => {
    const { exportRecords } = await openReviewed(DATA.replace("size", "note"));
    const [record] = await exportRecords({ focus: "id = c" });
    assert.deepEqual([record.note, record["offdiag.note"]], ["2", '=ask "the team",\ntwice']);
  });
});

describe("An export of examples", () => {
  it("has the order of the table, or of the list outside the table", async () => {
    const { exportRecords } = await openReviewed();
    const exportIds = async (tableSort?: string) => (await exportRecords({ tableSort })).map(({ id }) => id).join("");
    assert.equal(await exportIds(""), "abcd");
    assert.equal(await exportIds("-metadata:size"), "dacb");
    assert.equal(await exportIds("+review:tags"), "cbad");
    assert.equal(await exportIds("+metadata:removed"), "abcd");
    assert.match(await exportIds(), /^bc/);
  });

  it("states its corrections, unsaved thresholds and filter in a column", async () => {
    const { exportRecords, exportText } = await openReviewed();
    assert.ok(!(await exportText("csv")).includes("export_scope"));
    const scope = { corrected: true, thresholds: { m: { pos: 0.7 } }, filter: "size < 3" };
    const records = await exportRecords({ tableSort: "" }, scope);
    assert.deepEqual(
      records.map((record) => [record.id, record.gold, record["m.right"]]),
      [
        ["b", "neg", true],
        ["c", "neg", true],
      ],
    );
    for (const record of records) assert.match(record.export_scope, /size < 3.*1 corrected label.*unsaved thresholds/);

    const csv = await exportText("csv", {}, scope);
    const columns = { id: "id", text: "text", gold: "gold", prediction: "m.prediction", scores: "m.score" };
    const reopened = await openExporter({
      "out.csv": csv,
      "e.offdiag.json": { examples: "out.csv", columns, task: "classification" },
    });
    assert.equal(await reopened.sendRequest("count", { query: 'export_scope ~ "unsaved thresholds"' }), 2);
  });

  it("keeps label lists as lists", async () => {
    const rows = [
      { id: "a", gold: ["oil, crude", "trade"], prediction: ["trade"] },
      { id: "b", gold: ["trade"], prediction: [] },
    ];
    const { exportRecords, exportText } = await openExporter({ "m.jsonl": rows });
    const records = await exportRecords({ tableSort: "" });
    assert.deepEqual(
      records.map(({ id, gold, "m.prediction": prediction }) => ({ id, gold, prediction })),
      rows,
    );
    assert.ok((await exportText("csv")).includes('"[""oil, crude"",""trade""]"'));
  });
});

describe("XML with no model", () => {
  it("shows its gold in the list, the open example and the export", async () => {
    const xml = ["cause", "other"].map(
      (gold, id) => `<example EID="${id}" GOLD="${gold}"><Text>t ${id}</Text></example>`,
    );
    const { sendRequest, exportRecords } = await openExporter({ "examples.xml": xml.join("\n") });
    const { examples } = await sendRequest("examples", { start: 0, count: 2 });
    assert.deepEqual(
      examples.map(({ gold }: any) => gold),
      ["cause", "other"],
    );
    assert.equal((await sendRequest("example", { id: "1" })).gold, "other");
    assert.deepEqual(
      (await exportRecords()).map(({ gold }) => gold),
      ["cause", "other"],
    );
  });
});
