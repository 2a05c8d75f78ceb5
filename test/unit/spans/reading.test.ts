import assert from "node:assert/strict";
import { evaluateFiles, expectInputError, type Files, openExperiment } from "../support.ts";
import { formatConll, getFirstModel } from "./support.ts";

const tokens = ["🙂", "Ada", "Lovelace", "saw", "Rome", "."];
const text = "🙂 Ada Lovelace saw Rome.";
const gold = ["O", "B-PER", "I-PER", "O", "B-LOC", "O"];
const pred = ["O", "B-PER", "I-PER", "O", "B-ORG", "O"];
const labels = ["O", "B-PER", "I-PER", "B-LOC", "B-ORG"];
const toNumberedTags = (tags: string[]) => tags.map((tag) => labels.indexOf(tag));
const toSpans = (last: string, key = "label") => [
  { start: 2, end: 14, [key]: "PER" },
  { start: 19, end: 23, [key]: last },
];
const formatColumns = (separator: string, ...lists: unknown[][]) =>
  `${tokens.map((_, index) => lists.map((list) => list[index]).join(separator)).join("\n")}\n\n`;
const spaceSeparated = formatColumns(" ", tokens, gold, pred);
const formatPythonList = (list: string[]) => `"['${list.join("', '")}']"`;

describe("Reading spans", () => {
  const formats: Record<string, Files> = {
    "CoNLL columns": { "m.conll": spaceSeparated },
    "tabs, CRLF and a byte-order mark": {
      "m.tsv": `\uFEFF${formatColumns("\t", tokens, gold, pred).replaceAll("\n", "\r\n")}`,
    },
    "comments, and a token that starts with #": { "m.conll": `# text = Plan O\n#tag O O\n${spaceSeparated}` },
    "a title and a header": {
      "m.tsv": `Run of Monday\nword\tpred\tgold\n${formatColumns("\t", tokens, pred, gold)}x\tO\tO\n`,
    },
    "a confidence after the tags": { "m.conll": formatColumns(" ", tokens, gold, pred, Array(6).fill("0.93")) },
    "columns that a spreadsheet saved with commas": {
      "m.csv": `${formatColumns(",", tokens.with(3, '","').with(5, '""""'), gold, pred).trim()}\n,,\nx,O,O\n`,
    },
    "semicolons, quotes and a header": {
      "m.csv": `"Word";"True";"Mine"\n${formatColumns(";", tokens, gold, pred).replace(/[^;\n]+/g, '"$&"')}"x";"O";"O"\n`,
    },
    "tabs, with every cell in quotes": { "m.tsv": formatColumns("\t", tokens, gold, pred).replace(/\S+/g, '"$&"') },
    "words that were saved as empty cells": { "m.tsv": formatColumns("\t", ["a", "", "", "", "", ""], gold, pred) },
    "tags before the words": { "m.conll": formatColumns(" ", gold, pred, tokens) },
    "other columns between and after the tags": {
      "m.tsv": formatColumns("\t", [1, 2, 3, 4, 5, 6], tokens, gold, Array(6).fill("NN"), pred, Array(6).fill("_")),
    },
    "lists as R and Spark print them": {
      "m.tsv": `tokens\tgold\tpred\n[${tokens.join(", ")}]\tc("${gold.join('", "')}")\t[${pred.join(", ")}]\n`,
    },
    "offsets in quotes": {
      "m.jsonl": JSON.stringify({ text, gold: toSpans("LOC"), pred: toSpans("ORG") }).replace(/:(\d+)/g, ':"$1"'),
    },
    "a file of gold and one of bare tags": {
      "gold.conll": formatColumns(" ", tokens, gold),
      "m.txt": formatColumns(" ", pred),
    },
    "a line of tags per sentence": { "gold.conll": formatColumns(" ", tokens, gold), "m.txt": `${pred.join(" ")}\n` },
    "another scheme in the model's file": {
      "gold.conll": formatColumns(" ", tokens, gold),
      "m.conll": formatColumns(" ", tokens, ["O", "B-PER", "L-PER", "O", "U-ORG", "O"]),
    },
    "tags with no prefix": { "m.jsonl": [{ tokens, gold: gold.map((tag) => tag.replace(/^.-/, "")), pred }] },
    "Python's lists in a CSV": {
      "m.csv": `tokens,ner_tags,predictions\n${[tokens, gold, pred].map(formatPythonList)}\n`,
    },
    "tags joined by spaces": {
      "m.csv": `text,tags,predicted_tags\n${[tokens, gold, pred].map((list) => list.join(" "))}\n`,
    },
    "lists with no tokens": { "m.jsonl": Array(2).fill({ y_true: gold, y_pred: pred }) },
    "numbered tags, some ignored": {
      "e.offdiag.json": { examples: "m.jsonl", labels },
      "m.jsonl": [
        { tokens, label_ids: [-100, ...toNumberedTags(gold), -100], predictions: [3, ...toNumberedTags(pred), 3] },
      ],
    },
    "spaCy's ents": { "gold.jsonl": [{ text, spans: toSpans("LOC") }], "m.jsonl": [{ text, ents: toSpans("ORG") }] },
    "a pipeline's entity groups, by id": {
      "gold.jsonl": [{ id: "a", text, label: toSpans("LOC").map(Object.values) }],
      "m.jsonl": [{ id: "a", entities: toSpans("ORG", "entity_group") }],
    },
    "character spans against CoNLL gold": {
      "gold.conll": formatColumns(" ", tokens, gold),
      "m.jsonl": [{ text, ents: toSpans("ORG") }],
    },
    "CoNLL tags against character spans": {
      "gold.jsonl": [{ text, spans: toSpans("LOC") }],
      "m.conll": formatColumns(" ", tokens, pred),
    },
    "predicted types in another case": {
      "m.jsonl": [{ tokens, gold, pred: pred.map((tag) => tag.replace("PER", "per")) }],
    },
  };
  for (const [form, files] of Object.entries(formats)) {
    it(`reads ${form}`, async () => {
      const report = await evaluateFiles(files);
      const { metrics, labels: types } = getFirstModel(report);
      assert.deepEqual([report.task, metrics.precision, metrics.recall], ["spans", 0.5, 0.5]);
      assert.deepEqual(Object.keys(types), ["LOC", "ORG", "PER"]);
    });
  }

  it("counts a -DOCSTART- as a token, but not as a sentence", async () => {
    const report = await evaluateFiles({
      "m.conll": formatConll("-DOCSTART- O O", "to O O | see O O | Bath B-LOC B-PER"),
    });
    assert.deepEqual([report.examples, getFirstModel(report).metrics.token_accuracy], [1, 0.75]);
  });

  it("finds the words wherever they stand", async () => {
    for (const text of [
      formatColumns(" ", gold, pred, tokens),
      formatColumns(",", [1, 2, 3, 4, 5, 6], tokens, gold, pred),
    ])
      assert.equal(
        (await (await openExperiment({ "m.txt": text })).sendRequest("example", { id: "0" })).text,
        tokens.join(" "),
      );
  });

  it("leaves a table with empty rows alone, though a column is mostly O", async () => {
    const rows = "id,blood,gold,pred,note\n1,O,yes,yes,B-side\n\n2,O,no,yes,\n3,A,no,no,x\n4,O,no,no,y\n";
    for (const text of [rows, rows.replaceAll(",", "\t")])
      assert.equal((await evaluateFiles({ "m.txt": text })).task, "classification");
  });

  const others: Record<string, Files> = {
    classification: { "m.tsv": "text\tgold\tpred\nfirst\tB-cell\tT-cell\nsecond\tO\tB-cell\nthird\tT-cell\tO\n" },
    multilabel: { "m.jsonl": [{ text: "a b", gold: ["A", "B"], pred: ["B", "E"] }] },
  };
  for (const [task, files] of Object.entries(others))
    it(`leaves ${task} alone`, async () => assert.equal((await evaluateFiles(files)).task, task));

  const invalidCases: [Files, RegExp][] = [
    [
      { "m.conll": spaceSeparated.replace("saw O O", "saw O") },
      /m\.conll, line 4: it has 2 columns, but the others have 3/,
    ],
    [
      {
        "gold.conll": formatColumns(" ", tokens, gold),
        "m.conll": formatColumns(" ", tokens, pred).replace("saw O\n", ""),
      },
      /m\.conll, line 4: this sentence has 5 tags, but 6 tokens in gold\.conll/,
    ],
    [
      { "gold.conll": spaceSeparated + spaceSeparated, "m.conll": spaceSeparated },
      /m\.conll has 1 sentence, but gold\.conll has 2/,
    ],
    [
      {
        "m.jsonl": [
          { tokens, gold, pred },
          { tokens, gold: gold.slice(1), pred },
        ],
      },
      /line 2: it has 5 tags for 6 tokens/,
    ],
    [
      {
        "m.jsonl": [
          { tokens, gold, pred },
          { tokens, gold, pred: [] },
        ],
      },
      /line 2: it has 0 tags for 6 tokens/,
    ],
    [{ "m.jsonl": [{ tokens, ner_tags: toNumberedTags(gold), pred }] }, /1: the tag "0" is a number.*"labels"/],
    [
      { "m.jsonl": [{ text, gold: [{ start: 19, end: 25, label: "LOC" }] }] },
      /19 to 25 is not a valid range.*24 characters/,
    ],
    [
      { "m.jsonl": [{ text, gold: [{ start: 21, end: 24, label: "LOC", text: "Rome" }] }] },
      /covers "me\.", not "Rome"/,
    ],
    [{ "m.jsonl": [{ text, gold: toSpans("LOC"), pred: toSpans("B-LOC", "entity") }] }, /has "B-LOC" for its type/],
    [{ "m.jsonl": [{ tokens, gold: toSpans("LOC") }] }, /need a "text"/],
    [
      { "m.conll": formatConll(...Array(10).fill("to O O | Bath B-LOC B-GPE")) },
      /"GPE", include none of the gold's, "LOC"/,
    ],
  ];
  for (const [files, message] of invalidCases)
    it(`rejects with ${message.source}`, async () => assert.match((await expectInputError(files)).message, message));
});
