import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, strToU8, zipSync } from "fflate";
import { expectInputError, openExperiment } from "../support.ts";
import { readFixture } from "./fixtures/read-fixture.ts";
import { readCells, results } from "./read-table.ts";

/** The fixture `name`, with the XML of its second sheet changed by `edit`. */
function editSheet(name: string, edit: (xml: string) => string) {
  const entries = readFixture(name, { unzip: true });
  const path = "xl/worksheets/sheet2.xml";
  return { [name]: zipSync({ ...entries, [path]: strToU8(edit(strFromU8(entries[path]))) }) };
}

describe("an Excel workbook", () => {
  it("is its only sheet with data, without titles, empty rows and repeated headers", async () => {
    assert.deepEqual(await readCells(readFixture("titled.xlsx")), {
      ...results,
      date: ["2024-01-01", "2024-01-02 07:10:00", "2024-01-03 14:20:00", "2024-01-04 21:30:00"],
      score: Array(4).fill("0.7"),
      flag: ["TRUE", "FALSE", "FALSE", "FALSE"],
    });
  });

  it("is rejected with the names of its sheets if several have data", async () => {
    const files = readFixture("sheets.xlsx");
    assert.match((await expectInputError(files)).message, /"Gold", "Linear SVM" have data.*"sheets\.xlsx#Gold"/);
    assert.match(
      (await expectInputError(files, ["sheets.xlsx#Test"])).message,
      /no sheet "Test".*"Gold", "Linear SVM"/,
    );
  });

  it("gives the examples and a model from the sheets that the paths select, and reloads them", async () => {
    const { sendRequest, directory, reload } = await openExperiment(readFixture("sheets.xlsx"), [
      "sheets.xlsx#gold",
      "sheets.xlsx#Linear SVM",
    ]);
    assert.equal((await sendRequest("report")).models["sheets_Linear SVM"].metrics.accuracy, 0.75);
    const edited = editSheet("sheets.xlsx", (xml) => xml.replace(/<row r="2".*?<\/row>/, ""));
    writeFileSync(join(directory, "sheets.xlsx"), edited["sheets.xlsx"]);
    await reload();
    assert.equal((await sendRequest("report")).models["sheets_Linear SVM"].metrics.accuracy, 0.5);
  });

  it("keeps the notes of a selected sheet, apart from those of another", async () => {
    const { sendRequest, reload, engine, directory } = await openExperiment(
      { ...readFixture("sheets.xlsx"), ...readFixture("titled.xlsx") },
      ["sheets.xlsx#Gold", "sheets.xlsx#Linear SVM"],
    );
    await sendRequest("saveNote", { id: "c", note: "unclear" });
    assert.equal((await reload()).diagnostic, undefined);
    assert.equal(await sendRequest("count", { query: "noted" }), 1);
    await engine.load([join(directory, "titled.xlsx#Results")]);
    assert.equal(await sendRequest("count", { query: "noted" }), 0);
  });

  it("is rejected at the row number that the sheet shows", async () => {
    const files = editSheet("titled.xlsx", (xml) =>
      xml.replace(/<c r="A9".*?<\/c>/, '<c r="A9" t="inlineStr"><is><t>c</t></is></c>'),
    );
    assert.match((await expectInputError(files)).message, /titled\.xlsx, row 9: duplicate id "c"/);
  });

  it("has the cached values of its formulas", async () => {
    assert.deepEqual((await readCells(readFixture("calculated.xlsx"))).prediction, results.prediction);
  });

  for (const writer of ["openpyxl", "xlsxwriter"]) {
    it(`is rejected if ${writer} wrote a column of formulas without values`, async () => {
      const { message } = await expectInputError(readFixture(`uncalculated-${writer}.xlsx`));
      assert.match(message, /no calculated value for 4 formulas, starting at B2/);
    });
  }

  it("is rejected past the limits on expansion and on cells", async () => {
    const padded = editSheet("titled.xlsx", (xml) => xml + " ".repeat(101e6));
    await assert.rejects(readCells(padded), /over 300 times its size/);
    const distantRow = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
    const sparse = editSheet("titled.xlsx", (xml) => xml.replace("</sheetData>", `${distantRow}</sheetData>`));
    await assert.rejects(readCells(sparse), /A1:XFD1048576, which is over the limit/);
  });

  it("is rejected when truncated", async () => {
    await assert.rejects(readCells({ table: readFixture("titled.xlsx")["titled.xlsx"].subarray(0, -40) }), /truncated/);
  });
});
