import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openExperiment } from "../support.ts";

const rows = [
  { id: "1", text: '=HYPERLINK("x")', gold: "a", prediction: "b", change: -1.5, note: "@me" },
  { id: "2", text: "two\nlines </script><b>", gold: "b", prediction: "b", change: 2, note: "-x" },
];

describe("Exports", () => {
  it("write CSV that a spreadsheet will not run, with numbers left as numbers", async () => {
    const { sendRequest, directory } = await openExperiment({ "m.jsonl": rows });
    const file = join(directory, "out.csv");
    assert.equal(await sendRequest("exportExamples", { file, format: "csv" }), 2);
    assert.deepEqual(readFileSync(file, "utf8").split("\r\n"), [
      "\uFEFFid,text,gold,m.prediction,m.right,change,note",
      `1,"'=HYPERLINK(""x"")",a,b,false,-1.5,'@me`,
      `2,"two\nlines </script><b>",b,b,true,2,'-x`,
      "",
    ]);
  });

  it("write the listed examples as JSON Lines, unchanged", async () => {
    const { sendRequest, directory } = await openExperiment({ "m.jsonl": rows });
    const file = join(directory, "out.jsonl");
    await sendRequest("exportExamples", { file, format: "jsonl", focus: "NOT m" });
    const { text, "m.right": right } = JSON.parse(readFileSync(file, "utf8"));
    assert.deepEqual([text, right], [rows[0].text, false]);
  });

  it("write a regression's numbers in full, and a missing one as null", async () => {
    const { sendRequest, directory } = await openExperiment({ "m.csv": "gold,prediction\n-1.23456789,0.5\n2.5,\n" });
    const file = join(directory, "out.jsonl");
    await sendRequest("exportExamples", { file, format: "jsonl" });
    const fileText = readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.deepEqual(fileText.map((row) => [row.gold, row["m.prediction"]]).sort(), [
      [-1.23456789, 0.5],
      [2.5, null],
    ]);
  });

  it("never replace one of the experiment's files", async () => {
    const { sendRequest, directory } = await openExperiment({ "m.jsonl": rows });
    const file = join(directory, "m.jsonl");
    const before = readFileSync(file, "utf8");
    await assert.rejects(sendRequest("exportExamples", { file, format: "jsonl" }), /own files/);
    await assert.rejects(sendRequest("exportReport", { file }), /own files/);
    assert.equal(readFileSync(file, "utf8"), before);
  });

  it("keep a model's name as text in Markdown", async () => {
    const { sendRequest } = await openExperiment({
      "m.jsonl": rows,
      "x.offdiag.json": { examples: "m.jsonl", models: { "a|<b>": "m.jsonl" } },
    });
    assert.match(
      await sendRequest("metricsAsMarkdown"),
      /^\| metric \| a\\\|\\<b\\> \|\n\| --- \| ---: \|\n\| accuracy \| 50\.0 \|\n/,
    );
  });

  it("put in a report only the requested examples, and none of the writer's directories", async () => {
    const { sendRequest, directory } = await openExperiment({
      "m.jsonl": rows,
      "f.jsonl": rows.map(({ id }) => ({ id, features: { is_short: 1 } })),
      "features.py": 'def features(text):\n    return {"is_short": 1}\n',
      "x.offdiag.json": { examples: "m.jsonl", models: { m: { predictions: "m.jsonl", features: "f.jsonl" } } },
    });
    const file = join(directory, "report.html");
    const page = async (request: object, scope?: object) => [
      await sendRequest("exportReport", { file, ...request }, scope),
      readFileSync(file, "utf8"),
    ];
    const [embedded, fullPage] = await page({});
    assert.equal(embedded, 2);
    assert.ok(
      fullPage.includes('"features.py"') && !fullPage.includes(directory) && !fullPage.includes("</script><b>"),
    );
    assert.ok(!(await page({}, { filter: "m" }))[1].includes("HYPERLINK"));
    assert.ok(!(await page({ examples: 0 }))[1].includes("HYPERLINK"));
  });
});
