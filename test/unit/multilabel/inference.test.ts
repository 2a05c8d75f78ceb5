import assert from "node:assert/strict";
import { assertClose, evaluateFiles, expectInputError, type Files } from "../support.ts";

const getModel = (report: any) => Object.values<any>(report.models)[0];
const toTsv = (rows: string[][]) => `gold\tprediction\n${rows.map((cells) => `${cells.join("\t")}\n`).join("")}`;

/** Six gold labels and six predicted ones, of which five are right. */
const sets = [
  [
    ["sport", "café"],
    ["café", "sport"],
  ],
  [["café"], ["café"]],
  [["sport"], ["sport", "news"]],
  [["news", "sport"], ["news"]],
];
const formatSets = (format: (labels: string[]) => string) => toTsv(sets.map((row) => row.map(format)));

describe("Inferring multilabel data", () => {
  const forms: Record<string, Files> = {
    ...Object.fromEntries(
      ["|", ";", ", ", "#"].map((mark) => [
        `labels joined by "${mark}"`,
        { "m.tsv": formatSets((labels) => labels.join(mark)) },
      ]),
    ),
    "labels joined by #, with the task given": {
      "e.offdiag.json": { examples: "m.tsv", task: "multilabel" },
      "m.tsv": formatSets((labels) => labels.join("#")),
    },
    "byte strings": { "m.tsv": formatSets((labels) => `[b'${labels.join("', b'").replace("é", "\\xc3\\xa9")}']`) },
  };
  for (const [form, files] of Object.entries(forms)) {
    it(`reads ${form}`, async () => {
      const { metrics, labels } = getModel(await evaluateFiles(files));
      assert.deepEqual(Object.keys(labels), ["café", "news", "sport"]);
      assert.equal(metrics.subset_accuracy, 0.5);
      assertClose(metrics.micro_f1, 5 / 6);
    });
  }

  it("recognizes sorted combinations of labels that never occur alone", async () => {
    const cells = ["a|b", "b|c", "c|d", "a|b|c", "b|c|d", "a|b|c|d"];
    assert.equal((await evaluateFiles({ "m.tsv": toTsv(cells.map((cell) => [cell, "a|b"])) })).task, "multilabel");
  });

  it("merges gold spellings that differ in case, unless a model predicts both", async () => {
    const getLabels = async (second: string) => {
      const rows = [
        { gold: ["news", "art"], pred: ["news"] },
        { gold: ["News"], pred: [second] },
      ];
      return Object.keys(getModel(await evaluateFiles({ "m.jsonl": rows })).labels);
    };
    assert.deepEqual(await getLabels("news"), ["art", "news"]);
    assert.deepEqual(await getLabels("News"), ["News", "art", "news"]);
  });

  it("keeps a separator that is part of a label", async () => {
    const rows = [
      ["C##Go", "Go#C#"],
      ["C#", "C#"],
      ["Go", "Go"],
    ];
    assert.deepEqual(Object.keys(getModel(await evaluateFiles({ "m.tsv": toTsv(rows) })).labels), ["C#", "Go"]);
  });

  const classNames = {
    "relations with arguments": ["Cause(e1,e2)", "Cause(e2,e1)", "Part(e1,e2)", "Other"],
    "aspect categories": ["FOOD#PRICE", "FOOD#QUALITY", "DRINK#PRICE", "DRINK#QUALITY"],
    "names with commas": ["Hotels, inns", "Bars", "Cafés, bakeries"],
  };
  for (const [kind, names] of Object.entries(classNames)) {
    it(`leaves ${kind} to classification`, async () => {
      assert.equal(
        (await evaluateFiles({ "m.tsv": toTsv(names.map((name) => [name, names[0]])) })).task,
        "classification",
      );
    });
  }

  it("offers both tasks for one combination that could be a class", async () => {
    const diagnostic = await expectInputError({
      "m.tsv": toTsv([
        ["a", "a"],
        ["b", "a|b"],
        ["a|b", "a|b"],
      ]),
    });
    assert.match(diagnostic.message, /--task multilabel.*--task classification/);
    assert.deepEqual(
      diagnostic.interpretations.map(({ mapping }) => mapping.task),
      ["multilabel", "classification"],
    );
  });

  it("averages F1 over a label column or position that is never 1", async () => {
    const columns = {
      "e.offdiag.json": { examples: "gold.csv", task: "multilabel", models: { m: "m.csv" } },
      "gold.csv": "id,a,b,c\nx,1,1,0\ny,0,1,0\n",
      "m.csv": "id,a,b,c\nx,1,1,0\ny,0,1,0\n",
    };
    const positions = {
      "m.tsv": toTsv([
        ["[1, 1, 0]", "[1, 1, 0]"],
        ["[0, 1, 0]", "[0, 1, 0]"],
      ]),
    };
    for (const files of [columns, positions]) assertClose(getModel(await evaluateFiles(files)).metrics.macro_f1, 2 / 3);
  });

  it("reads two matrices of flags that have no header", async () => {
    const gold = "1,1,0\n0,1,0\n0,0,1\n".repeat(2);
    const predicted = "1,0,0\n0,1,1\n0,0,1\n".repeat(2);
    const toScientific = (text: string) => text.replace(/\d/g, "$&.000e+00").replaceAll(",", " ");
    for (const format of [String, toScientific]) {
      const report = await evaluateFiles({ "gold.csv": format(gold), "m.csv": format(predicted) });
      assert.deepEqual([report.examples, getModel(report).metrics.micro_f1], [6, 3 / 4]);
    }
  });

  it("takes fastText's labels from a probability of 0.5, and a blank line for the empty set", async () => {
    const gold = "__label__a __label__b one\n__label__a two\n__label__b three\n";
    const outputs = [
      "__label__a 0.9 __label__b 0.6\n__label__a 0.7 __label__b 0.1\n__label__b 0.4 __label__a 0.2\n",
      "__label__a 0.9 __label__b 0.6\n__label__a 0.7\n\n",
      "__label__a __label__b\n__label__a\n\n",
    ];
    for (const output of outputs) {
      const { metrics, missing } = getModel(await evaluateFiles({ "test.txt": gold, "m.txt": output }));
      assert.deepEqual([metrics.micro_precision, metrics.micro_recall, missing], [1, 3 / 4, 0]);
    }
  });
});
