import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { evaluateFiles, expectInputError, openExperiment } from "../support.ts";

// A large file is read in chunks, by several threads or by DuckDB, and must follow the same parsing rules as a small file.
const rows = Array.from({ length: 600 }, (_, row) => {
  const score = ((row * 37) % 100) / 100;
  return {
    id: `#${row}`,
    text: `"Café ${row}, then`,
    label: ["007", "NA"][row % 2],
    prediction: ["007", "NA"][row % 3 && 1],
    prob_NA: score,
  };
});
const quote = (cell: unknown) => (typeof cell === "string" ? `"${cell.replaceAll('"', '""')}"` : cell);
const padText = (size: number) => rows.map((row) => ({ ...row, padding: "x".repeat(size) }));
const formatDelimited = (size: number, delimiter: string, write: (cell: unknown) => unknown) =>
  [Object.keys(padText(0)[0]), ...padText(size).map(Object.values)]
    .map((cells) => `${cells.map(write).join(delimiter)}\n`)
    .join("");

const formats: Record<string, (size: number) => string | Uint8Array | object> = {
  CSV: (size) => `Title\n\n${formatDelimited(size, ",", quote)}`,
  "CSV with CR LF and a blank line": (size) =>
    formatDelimited(size, ",", quote).replace('\n"#300"', '\n\n"#300"').replaceAll("\n", "\r\n"),
  "CSV with an empty row": (size) => formatDelimited(size, ",", quote).replace('\n"#500"', '\n,,,,,\n"#500"'),
  "R's CSV with a bare NA": (size) => formatDelimited(size, ",", quote).replace(/("#500",.*?"007",)"NA"/, "$1NA"),
  "decimal commas": (size) =>
    formatDelimited(size, ";", (cell) => (typeof cell === "number" ? String(cell).replace(".", ",") : quote(cell))),
  "TSV with literal quotes": (size) => formatDelimited(size, "\t", String),
  "TSV with enclosing quotes": (size) => formatDelimited(size, "\t", quote),
  "a repeated header": (size) => formatDelimited(size, "\t", String).replace(/^(.*\n)([\s\S]*)(#500)/, "$1$2$1$3"),
  "JSON Lines with a late key": (size) => padText(size).map((row, at) => (at === 500 ? { ...row, late: 1 } : row)),
  "JSON Lines with NaN": (size) =>
    padText(size)
      .map((row) => JSON.stringify(row).replace(/("#7".*"prediction":)"NA"/, "$1NaN"))
      .join("\n"),
  "lists of scores": (size) => padText(size).map(({ prob_NA, ...row }) => ({ ...row, probs: [1 - prob_NA, prob_NA] })),
  "dicts of scores": (size) =>
    padText(size).map(({ prob_NA, ...row }) => ({ ...row, probs: { NA: prob_NA, "007": 1 - prob_NA } })),
};

async function collectResults(content: string | object) {
  const { sendRequest, summary } = await openExperiment({ t: content });
  const queries = ['text ~ "CAFÉ 1"', "word(12)", 'id = "#5"'];
  return {
    report: await sendRequest("report"),
    metadata: summary?.metadata.map(({ name }) => name),
    text: (await sendRequest("example", { id: "#599" })).text,
    line: (await sendRequest("exampleLocation", { row: 599 })).line,
    counts: await Promise.all(queries.map((query) => sendRequest("count", { query }))),
  };
}

describe("a large file", () => {
  for (const [name, write] of Object.entries(formats)) {
    it(`reads as a small one does: ${name}`, async () => {
      const [small, large] = [await collectResults(write(1)), await collectResults(write(7000))];
      const removeDirectories = (value: unknown) => JSON.parse(JSON.stringify(value).replace(/offdiag-test-\w+/g, ""));
      assert.equal(small.text, '"Café 599, then');
      assert.deepEqual(small.counts, [111, 1, 1]);
      assert.deepEqual(removeDirectories(large), removeDirectories(small));
    });
  }

  it("joins another by id", async () => {
    const model = padText(7000)
      .map(({ id, prediction, padding }) => ({ id, prediction, padding }))
      .reverse()
      .slice(1);
    const report = await evaluateFiles({ "t.jsonl": padText(7000), "m.jsonl": model });
    assert.equal(report.models.m.missing, 1);
    assert.equal(report.models.m.confusion["007"]["007"], 100);
  });

  describe("that is shared between threads", () => {
    // Every line of a quoted text looks like a record, so a thread can misidentify the first record of its chunk.
    const texts = { "plain lines": "some words\n", "lines like records": "a,b,c,d,e,1\n" };
    const createFileWithTexts = (line: string) =>
      formatDelimited(0, ",", quote).replaceAll(',""\n', `,"${line.repeat(90_000 / line.length)}"\n`);

    for (const [name, line] of Object.entries(texts)) {
      it(`reads as a small one does, with ${name} in its texts`, async () => {
        const [small, large] = [
          await collectResults(formatDelimited(1, ",", quote)),
          await collectResults(createFileWithTexts(line)),
        ];
        assert.deepEqual(large.report.models, small.report.models);
        assert.deepEqual([large.text, large.counts], [small.text, small.counts]);
        assert.equal(large.line, 2 + 599 * (1 + Math.floor(90_000 / line.length)));
      });
    }

    it("is rejected at the right line of a later chunk", async () => {
      const expectErrorAfterEdit = (from: RegExp, to: string) =>
        expectInputError({ t: formatDelimited(90_000, ",", quote).replace(from, to) });
      assert.match((await expectErrorAfterEdit(/"#500",/, '"#500",a,')).message, /line 502: .*7 fields/);
      assert.match((await expectErrorAfterEdit(/("#500".*),0,/, "$1,oops,")).message, /line 502: .*"oops"/);
    });
  });

  it("keeps a character that lies across two chunks", async () => {
    const text = "天😀é".repeat(400_000);
    const { sendRequest } = await openExperiment({ t: `id,text,label,prediction\na,${text},x,x\nb,${text},y,x` });
    assert.equal(await sendRequest("count", { query: `text ~ "é天"` }), 2);
    assert.match(
      (await expectInputError({ t: Buffer.from(`label,prediction\nx,天`).subarray(0, -1) })).message,
      /not UTF-8/,
    );
  });

  it("is rejected at a list of scores that is past the limit", async () => {
    const t = `label,probs\na,"[${Array(20_000).fill(0)}]"\n${'b,"[1,0]"\n'.repeat(100_000)}`;
    assert.match((await expectInputError({ t })).message, /line 2: .*exceeds the limit on scored labels/);
  });

  const errorCases: [string, (text: string) => string | Uint8Array, RegExp][] = [
    ["a ragged row", (text) => text.replace('"#500",', '"#500",a,'), /line 502: .*7 fields/],
    ["a duplicate id", (text) => text.replace('"#500"', '"#3"'), /line 502: duplicate id "#3"/],
    ["a word among scores", (text) => text.replace(/("#500".*),0,/, "$1,oops,"), /line 502: .*"oops"/],
    ["an open quote", (text) => text.slice(0, -9), /line 601: .*never closes/],
    ["gzip cut short", (text) => gzipSync(text, { level: 0 }).subarray(0, -4), /truncated/],
  ];
  for (const [name, spoil, message] of errorCases) {
    it(`is rejected for ${name}`, async () =>
      assert.match((await expectInputError({ t: spoil(formatDelimited(7000, ",", quote)) })).message, message));
  }
});
