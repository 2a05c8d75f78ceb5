import assert from "node:assert/strict";
import { join } from "node:path";
import { getExampleIds, getRunChange } from "../parses/support.ts";
import { assertClose, createTempDirectory, openExperiment, writeFiles } from "../support.ts";
import { conllWithEachErrorKind, formatConll, getFirstModel } from "./support.ts";

describe("Errors in spans", () => {
  it("sorts errors by kind, each with the F1 that fixing it would gain", async () => {
    const { sendRequest } = await openExperiment({ "m.conll": conllWithEachErrorKind });
    const { kinds } = await sendRequest("spanOverview");
    const fixed = { type: 4 / 10, boundary: 4 / 10, both: 4 / 10, missed: 4 / 11, spurious: 2 / 9 };
    for (const [index, [kind, f1]] of Object.entries(fixed).entries()) {
      assert.deepEqual([kinds[index].kind, kinds[index].count], [kind, 1]);
      assertClose(kinds[index].gain, f1 - 2 / 10);
      assert.deepEqual(await getExampleIds(sendRequest, kinds[index].query), [String(index + 1)]);
    }
  });

  it("counts each pair in one cell, whose query lists its sentences", async () => {
    const { sendRequest } = await openExperiment({ "m.conll": conllWithEachErrorKind });
    const { cells } = await sendRequest("spanOverview");
    assert.deepEqual(
      cells.map(({ gold, predicted }: any) => `${gold} ${predicted}`),
      ["PER PER", "ORG LOC", "LOC (boundary)", "ORG PER", "LOC (missed)", "(spurious) PER"],
    );
    for (const [row, { query }] of cells.entries())
      assert.deepEqual(await getExampleIds(sendRequest, query), [String(row)]);
  });

  it("says in the list that a sentence is wrong where its types are right", async () => {
    const { gold, prediction } = await (await openExperiment({ "m.conll": conllWithEachErrorKind })).sendRequest(
      "example",
      { id: "2" },
    );
    assert.deepEqual([gold, prediction], ["LOC", "LOC (1 wrong)"]);
  });

  it("does not take two spans of a sentence for one confusion", async () => {
    const { sendRequest } = await openExperiment({
      "m.conll": formatConll("Rome B-LOC B-LOC | and O O | Fiat B-ORG B-ORG"),
    });
    assert.deepEqual(await getExampleIds(sendRequest, "m.pair = LOC/ORG"), []);
  });

  it("ranks wrong strings, within the filter", async () => {
    const { sendRequest } = await openExperiment({
      "m.conll": formatConll("Bath B-LOC O | x O O", "Milan B-ORG B-LOC | won O O", "Milan B-ORG B-LOC | lost O O"),
    });
    const [first] = (await sendRequest("spanOverview")).strings;
    assert.deepEqual(
      [first.text, first.count, first.mostFrequentCell],
      ["Milan", 2, { gold: "ORG", predicted: "LOC" }],
    );
    assert.deepEqual(await getExampleIds(sendRequest, first.query), ["1", "2"]);
    assert.equal((await sendRequest("spanOverview", undefined, { filter: "word(won)" })).strings[0].count, 1);
  });

  it("gives an error's line in the model's own file", async () => {
    const { sendRequest, directory } = await openExperiment({
      "gold.conll": formatConll("-DOCSTART- O", "to O | Bath B-LOC"),
      "m.conll": `\n\n\n\n${formatConll("to O | Bath B-PER")}`,
    });
    const { pairs } = await sendRequest("spanSentence", { row: 0 });
    assert.deepEqual(pairs[0].location, { file: join(directory, "m.conll"), line: 6 });
  });

  it("counts fixed and broken spans, and neither where one error became another", async () => {
    const before = formatConll("Rome B-LOC O | , O O | Oslo B-LOC O | , O O | Bath B-LOC O | , O B-ORG | May O O");
    const after = formatConll(
      "Rome B-LOC B-LOC | , O O | Oslo B-LOC B-LOC | , O O | Bath B-LOC B-PER | , O B-LOC | May O B-PER",
    );
    assert.deepEqual(await getRunChange({ "m.conll": before }, { "m.conll": after }), { fixed: 2, broken: 1 });
  });

  it("credits no fix to the model where a gold boundary moved", async () => {
    const createRunFiles = (tag: string) => ({
      "m.conll": formatConll(`New B-LOC B-LOC | York ${tag} I-LOC`, "in O O | Bath B-LOC O"),
    });
    const { sendRequest, directory, reload } = await openExperiment(createRunFiles("O"), undefined, {
      storage: createTempDirectory({}),
    });
    await sendRequest("recordRun", {});
    writeFiles(directory, createRunFiles("I-LOC"));
    await reload();
    await sendRequest("recordRun", {});
    const { fixed, testSet } = await sendRequest("runChange");
    assert.deepEqual([fixed, testSet.relabelled], [0, 1]);
  });

  it("shows gold alone where there is no model", async () => {
    const { sendRequest } = await openExperiment({ "gold.conll": formatConll("EU NNP B-NP B-ORG | votes VBZ B-VP O") });
    assert.deepEqual((await sendRequest("report")).models, {});
    assert.deepEqual((await sendRequest("spanSentence", { row: 0 })).pairs[0].gold, { start: 0, end: 2, type: "ORG" });
  });

  it("scores a sentence with no prediction as wrong, and one with no gold not at all", async () => {
    const tokens = ["in", "Rome"];
    const tags = ["O", "B-LOC"];
    const { sendRequest } = await openExperiment({
      "m.jsonl": [
        { tokens, gold: tags, pred: tags },
        { tokens, gold: tags },
        { tokens, pred: tags },
      ],
    });
    const { metrics, missing } = getFirstModel(await sendRequest("report"));
    assert.deepEqual([missing, metrics.precision, metrics.recall, metrics.token_accuracy], [1, 1, 0.5, 0.5]);
  });
});

describe("Features per token", () => {
  const createFiles = (examples: unknown, features: object[]) => ({
    "e.offdiag.json": {
      examples: "test.txt",
      models: { m: { predictions: "test.txt", features: "f.jsonl", weights: "w.csv" } },
    },
    "test.txt": examples as object,
    "f.jsonl": [{ features }],
    "w.csv": "feature,O,B-LOC,B-ORG\ntitle,-1,2,0.5\nlower,3,0,0\n",
    "f.py":
      'def features(word):\n    f = {}\n    f["lower"] = word.islower()\n    f["title"] = word.istitle()\n    return f\n',
  });
  const features = [{ lower: 1 }, { title: 1 }];
  const forms = {
    columns: formatConll("for O O | Milan B-ORG B-LOC"),
    "a -DOCSTART- that has no features": formatConll("-DOCSTART- O O", "for O O | Milan B-ORG B-LOC"),
    "gold in characters": [{ text: "for Milan", gold: [{ start: 4, end: 9, label: "ORG" }], pred: ["O", "B-LOC"] }],
  };

  for (const [form, examples] of Object.entries(forms)) {
    it(`explains a token and blames its line, given ${form}`, async () => {
      const { sendRequest } = await openExperiment(createFiles(examples, features));
      const { tokens } = await sendRequest("spanSentence", { row: 0 });
      const { gold, predicted } = tokens.at(-1);
      const explained = await sendRequest("explanation", {
        row: 0,
        token: tokens.length - 1,
        label: predicted,
        against: gold,
      });
      assert.deepEqual(explained.features, [{ name: "title", value: 1, contribution: 1.5 }]);
      const { lines } = await sendRequest("blame");
      assert.deepEqual(
        lines.map(({ line, fires, errors }: any) => [line, fires, errors]),
        [
          [3, 1, 0],
          [4, 1, 1],
        ],
      );
    });
  }

  it("rejects features for more tokens than there are", async () => {
    const { sendRequest } = await openExperiment(createFiles(forms.columns, [...features, { lower: 1 }]));
    await assert.rejects(sendRequest("explanation", { row: 0, token: 0 }), /f\.jsonl.*2 tokens, but features for 3/);
  });
});
