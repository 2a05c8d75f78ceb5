import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  assertClose,
  evaluateFiles,
  expectInputError,
  type Files,
  openExperiment,
  tryLoadExperiment,
} from "../support.ts";

const formatCell = (value: string) => `"${value.replaceAll('"', '""')}"`;
const createTable = (columns: Record<string, string[]>) => {
  const cells = Object.values(columns);
  const rows = cells[0].map((_, row) => [`e${row}`, ...cells.map((column) => column[row] && formatCell(column[row]))]);
  return [["id", ...Object.keys(columns)], ...rows].map((row) => `${row}\n`).join("");
};
const createSingleFile = (columns: Record<string, string[]>, settings = {}) => ({
  "m.csv": createTable(columns),
  "x.offdiag.json": { examples: "m.csv", ...settings },
});
const createFilePair = (gold: string, predicted: string, settings = {}) => ({
  "gold.csv": gold,
  "m.csv": predicted,
  "x.offdiag.json": { task: "multilabel", examples: "gold.csv", models: { m: "m.csv" }, ...settings },
});
const splitLabels = (cells: string) => cells.split(" / ");

const gold = splitLabels('["a","b"] / ["c"] / [] / ["a"]');
const prediction = splitLabels('["a"] / ["b"] / [] / ["a"]');
const expected = { subset_accuracy: 0.5, hamming_loss: 0.25, micro_f1: 4 / 7, macro_f1: 1 / 3, samples_f1: 5 / 12 };

async function assertExpected(files: Files) {
  const report = await evaluateFiles(files);
  assert.equal(report.task, "multilabel");
  for (const [key, value] of Object.entries(expected)) assertClose(report.models.m.metrics[key], value);
  return report;
}

describe("Reading lists of labels", () => {
  const named = { task: "multilabel" };
  const formats: [string, string, string, object?][] = [
    ["Python lists", "['a', 'b'] / ['c'] / [] / ['a', 'a']", "['a'] / ['b'] / [] / [np.str_('a')]"],
    ["tuples and sets", "('a', 'b') / ('c',) / () / ('a',)", "{'a'} / frozenset({'b'}) / set() / {'a'}"],
    ["NumPy arrays", "['a' 'b'] / ['c'] / [] / ['a']", "array(['a'], dtype=object) / ['b'] / [] / ['a']"],
    ["unquoted names", "[New York, b] / [c] / [] / [New York]", "{New York} / {b} / {} / {New York}"],
    ["R vectors", 'c("a", "b") / c / character(0) / a', "a / b / character(0) / a", named],
    ["numbers", "[0, 1] / [2] / [] / [0]", "[0.0] / [1] / [] / tensor([0])"],
    [
      "rows of flags",
      "[1, 1, 0] / [0, 0, 1] / [0, 0, 0] / [1, 0, 0]",
      "[1. 0. 0.] / [0. 1. 0.] / [0. 0. 0.] / [1. 0. 0.]",
    ],
    [
      "flags against names",
      gold.join(" / "),
      "[ True False False] / [False  True False] / [False False False] / [ True False False]",
    ],
    ["numbers with names", gold.join(" / "), "[0] / ['LABEL_1'] / [] / [0]", { labels: ["a", "b", "c"] }],
    ["another case", gold.join(" / "), "['A'] / ['b.'] / [] / ['a']"],
    ["bars", "a|b / c /  / a", "a / b /  / a", named],
    ["commas", "a, b / c /  / a", "a / b /  / a", named],
    ["spaces", "0 1 / 2 /  / 0", "0 / 1 /  / 0", named],
    ["probabilities", gold.join(" / "), "[0.9, 0.4, 0] / [0.1, 0.5, 0.2] / [0.1, 0.1, 1e-05] / [1.0, 0.0, 0.0]"],
    [
      "dicts",
      `{"a":1,"b":1,"c":0} / {"c":true} / {} / {"a":1.0}`,
      "{'a': 0.9, 'c': 0.1} / {'b': 0.6} / {'a': 0.2} / {'a': 0.7}",
      named,
    ],
  ];
  for (const [name, rawGold, predicted, settings] of formats)
    it(`reads ${name}`, () =>
      assertExpected(createSingleFile({ gold: splitLabels(rawGold), prediction: splitLabels(predicted) }, settings)));

  it("finds a gold column of any name by the labels that it holds", async () => {
    const authors = splitLabels('["x"] / ["y"] / [] / ["x","z"]');
    assert.equal(
      (await assertExpected(createSingleFile({ authors, topics: gold, prediction }))).roles.examples.gold,
      "topics",
    );
  });

  it("puts logits through the sigmoid", async () => {
    const files = createSingleFile({
      gold,
      logits: splitLabels("[2, -1, -3] / [-1, 0, -1] / [-1, -1, -1] / [4, -4, -4]"),
    });
    await assertExpected(files);
    const [best] = await (await openExperiment(files)).sendRequest("labelOutcomes", { row: 1 });
    assert.deepEqual(best, { label: "b", outcome: "extra", score: 0.5 });
  });

  it("reads scores that run parallel to the labels given", async () => {
    const { sendRequest } = await openExperiment(
      createSingleFile({
        gold,
        prediction: splitLabels("['b','a'] / ['b'] / [] / ['a']"),
        scores: splitLabels("[0.9,0.6] / [0.7] / [] / [0.8]"),
      }),
    );
    assert.deepEqual((await sendRequest("labelOutcomes", { row: 0 }))[1], { label: "a", outcome: "kept", score: 0.6 });
  });

  it("gives a label by its threshold", async () => {
    const scores = {
      prob_a: splitLabels("0.9 / 0 / 0 / 0.6"),
      prob_b: splitLabels("0.3 / 0.2 / 0 / 0"),
      prob_c: splitLabels("0 / 0.9 / 0 / 0"),
    };
    const getAccuracy = async (thresholds: object) =>
      (await evaluateFiles(createSingleFile({ gold, ...scores }), { thresholds: { m: thresholds } })).models.m.metrics
        .subset_accuracy;
    assert.deepEqual([await getAccuracy({}), await getAccuracy({ b: 0.3 })], [0.75, 1]);
  });

  it("distinguishes no prediction from an empty one, and no gold from an empty one", async () => {
    const { sendRequest } = await openExperiment(
      createSingleFile({
        gold: splitLabels('[] / [] /  / ["a","b"]'),
        prediction: splitLabels(' / [] / ["z"] / ["a"]'),
      }),
    );
    const { metrics, missing, labels } = (await sendRequest("report")).models.m;
    assert.deepEqual([metrics.subset_accuracy, metrics.hamming_loss, missing], [1 / 3, 1 / 6, 1]);
    assert.deepEqual(Object.keys(labels), ["a", "b"]);
    for (const [query, count] of Object.entries({
      'm.prediction = "(missing)"': 1,
      'gold = "(none)"': 2,
      m: 1,
      "m.wrong": 2,
    }))
      assert.equal(await sendRequest("count", { query }), count, query);
  });

  const invalidCases: [string, string, RegExp][] = [
    ["a list cut short", "['a'] / ['b', / [] / ['a']", /m\.csv.*3.*not a list of labels/],
    ["an abbreviated array", "['a'] / [0 1 ... 0 1] / [] / ['a']", /m\.csv.*3.*abbreviated/],
    ["labels that the gold never has", "[] / [7] / [8] / []", /m\.csv.*3.*"7".*share no label/],
    ["flags of another width", "[0,0,1,1] / [0,0,1,1] / [0,0,1,1] / [0,0,1,1]", /4 .* for 3 labels/],
  ];
  for (const [name, predicted, message] of invalidCases)
    it(`rejects ${name}`, async () =>
      assert.match(
        (await expectInputError(createSingleFile({ gold, prediction: splitLabels(predicted) }))).message,
        message,
      ));

  const others: [string, Record<string, string[]>][] = [
    ["tuples of one", { gold: ["('a',)", "('b',)"], prediction: ["('a',)", "('a',)"] }],
    ["labels in brackets", { gold: ["[yes]", "[no]"], prediction: ["[yes]", "[yes]"] }],
    ["tags beside tokens", { tokens: ['["I","run"]'], gold: ['["N","V"]'], prediction: ['["N","N"]'] }],
    ["lists of scores", { gold: ["0", "1"], prediction: ["[0.8, 0.2]", "[0.3, 0.7]"] }],
  ];
  for (const [name, columns] of others)
    it(`leaves ${name} to another task`, async () =>
      assert.notEqual((await tryLoadExperiment(createSingleFile(columns))).summary?.task, "multilabel"));
});

describe("Reading a column for each label", () => {
  const goldColumns =
    "id,note,a,b,c,checked\n1,one two,1,1,0,1\n2,two three,0,0,1,0\n3,three four,0,0,0,1\n4,four five,1,0,0,1\n";
  const flags = "id,c,b,a\n4,False,False,True\n3,False,False,False\n2,False,True,False\n1,False,False,True\n";

  it("takes the shared columns, in any order, and leaves the rest as metadata", async () => {
    await assertExpected(createFilePair(goldColumns, flags));
    assert.equal((await evaluateFiles(createFilePair(goldColumns, flags), { filter: "checked = 1" })).examples, 3);
  });

  for (const names of ["target,question,year", "label,prediction,score", "pred_x,pred_y,text", "gold,labels,time"]) {
    it(`takes labels named ${names}`, async () => {
      const reversed = names.split(",").reverse().join();
      const { roles } = await assertExpected(
        createFilePair(goldColumns.replace("a,b,c", names), flags.replace("c,b,a", reversed)),
      );
      assert.deepEqual(roles.examples.text, ["note"]);
    });
  }

  it("cuts probabilities at a half", () =>
    assertExpected(createFilePair(goldColumns, "id,a,b,c\n1,0.9,0.4,0\n2,0.1,0.5,0\n3,0,0,0\n4,1,0.2,0\n")));

  it("reads ones among blanks", () => assertExpected(createFilePair("id,a,b,c\n1,1,1,\n2,,,1\n3,,,\n4,1,,\n", flags)));

  it("reads gold and predictions from one file", () =>
    assertExpected({
      "m.csv": "a,b,c,pred_a,pred_b,pred_c\n1,1,0,1,0,0\n0,0,1,0,1,0\n0,0,0,0,0,0\n1,0,0,1,0,0\n",
      "x.offdiag.json": { task: "multilabel", examples: "m.csv" },
    }));

  it("rejects a gold that is no flag, until it is listed as unlabelled", async () => {
    const [withheld, answered] = [`${goldColumns}5,five six,-1,-1,-1,0\n`, `${flags}5,True,True,True\n`];
    assert.match(
      (await expectInputError(createFilePair(withheld, answered))).message,
      /gold\.csv.*6.*"-1".*unlabelled/,
    );
    await assertExpected(createFilePair(withheld, answered, { unlabelled: [-1] }));
  });
});

describe("Exploring a multilabel experiment", () => {
  it("agrees with a count by hand, and with the query behind each metric", async () => {
    const set = fc.subarray(["a", "b c", "or", "1"]);
    const property = fc.property(fc.array(fc.tuple(set, set), { maxLength: 12 }), async (random) => {
      const pairs = [[["a"], ["a"]], [[], []], ...random];
      const { sendRequest } = await openExperiment({
        "m.jsonl": pairs.map(([gold, prediction]) => ({ gold, prediction })),
      });
      const f1s = pairs.map(
        ([gold, predictedSet]) =>
          (2 * gold.filter((label) => predictedSet.includes(label)).length) / (gold.length + predictedSet.length) || 0,
      );
      assertClose(
        (await sendRequest("summaryMetrics")).metrics.samples_f1,
        f1s.reduce((total, f1) => total + f1) / pairs.length,
      );
      const { labels, swaps } = await sendRequest("labelSetCounts");
      for (const counts of labels) {
        assert.equal(
          counts.missed,
          pairs.filter(([gold, predictedSet]) => gold.includes(counts.label) && !predictedSet.includes(counts.label))
            .length,
        );
        for (const part of ["kept", "missed", "extra"])
          assert.equal(await sendRequest("count", { query: `m.${part} = "${counts.label}"` }), counts[part]);
      }
      for (const { missed, extra, count } of swaps)
        assert.equal(await sendRequest("count", { query: `m.missed = "${missed}" AND m.extra = "${extra}"` }), count);
    });
    await fc.assert(property, { seed: 5, numRuns: 30 });
  });

  it("lists the most wrong labels first, and averages over the labels that pass the filter", async () => {
    const { sendRequest } = await openExperiment(createSingleFile({ gold, prediction }));
    const { examples } = await sendRequest("examples", { start: 0, count: 2 });
    assert.deepEqual(
      examples.map(({ gold, prediction }: any) => `${gold} > ${prediction}`),
      ["c > b", "a, b > a"],
    );
    assert.equal((await sendRequest("summaryMetrics", undefined, { filter: "gold = a" })).metrics.macro_f1, 0.5);
  });
});
