import assert from "node:assert/strict";
import * as fc from "fast-check";
import { learnFeatureWordMapping, WordIndex } from "../../../src/analyses/explanation/feature-word-mapping.ts";
import { extractWords } from "../../../src/core/text/words.ts";
import { MarkIndex, splitByTags, splitIntoBlocks } from "../../../webview/explanation/segments.ts";
import { openExperiment } from "../support.ts";

async function loadModel(text: string, line: object, weights?: string) {
  const model = { predictions: "test.jsonl", features: "features.jsonl", weights: weights && "weights.csv" };
  const { sendRequest } = await openExperiment({
    "e.offdiag.json": { examples: "test.jsonl", models: { m: model } },
    "test.jsonl": [
      { id: "a", text, label: "neg", prediction: "pos" },
      { id: "b", text: "", label: "pos", prediction: "pos" },
    ],
    "features.jsonl": [
      { id: "a", ...line },
      { id: "b", features: {} },
    ],
    "weights.csv": weights ?? "",
  });
  const explanation = await sendRequest("explanation", { row: 0, label: "pos" });
  const segments = new MarkIndex(explanation.words).getSegments(text, { start: 0, end: text.length });
  const marks = segments.flatMap(({ start, end, mark }) => (mark ? [[text.slice(start, end), mark.weight]] : []));
  return { sendRequest, explanation, marks };
}

describe("An explanation", () => {
  it("shares a feature's contribution among the words that it names", async () => {
    const features = { "word=good": 2, "bigram=not_good": 1, length: 4 };
    const { marks } = await loadModel(
      "Good, not good, good",
      { features },
      "feature,pos\nword=good,3\nbigram=not_good,-8\nlength,1\n",
    );
    assert.deepEqual(marks, [
      ["Good", 2],
      ["not", -4],
      ["good", -2],
      ["good", 2],
    ]);
  });

  it("has an opening that keeps its own features, and the scale of the whole", async () => {
    const contributions = { "word=dull": -1, "word=slow": 2, "word=fine": 3 };
    const { sendRequest } = await loadModel("dull dull slow fine dull", { contributions });
    const { words, features, maxWeightMagnitude } = await sendRequest("prefixExplanation", { row: 0, length: 9 });
    assert.deepEqual(
      words.map((word) => [word.start, word.repeats, features[word.features[0]].name]),
      [[0, [5], "word=dull"]],
    );
    assert.equal(maxWeightMagnitude, 3);
  });

  it("marks the named words of a model with features alone", async () => {
    const { explanation, marks } = await loadModel("a fine film", { features: { "word=fine": 1 } });
    assert.deepEqual([explanation.basis, marks], ["none", [["fine", 0]]]);
  });

  it("shows a model's own named contributions, signed and sorted, for its prediction only", async () => {
    const line = {
      features: { "word=dull": 1, "word=fine": 1 },
      contributions: { "word=dull": -1, "word=fine": 3, "word=absent": 2 },
    };
    const { sendRequest, explanation, marks } = await loadModel("dull but fine", line);
    assert.equal(explanation.basis, "attributions");
    assert.deepEqual(
      explanation.features.map(({ name }) => name),
      ["word=fine", "word=absent", "word=dull"],
    );
    assert.deepEqual(marks, [
      ["dull", -1],
      ["fine", 3],
    ]);
    assert.deepEqual((await sendRequest("contributions", { id: "a" })).contributions, line.contributions);
    await assert.rejects(sendRequest("contributions", { id: "a", label: "neg" }), /its prediction only/);
  });

  it("shows contributions by offsets in code points, adding up where they overlap", async () => {
    const contributions = [
      { start: 2, end: 10, value: -2 },
      { start: 6, end: 10, value: 5 },
      { start: 11, end: 99, value: 1 },
    ];
    const { sendRequest, marks } = await loadModel("😀 not good film", { contributions });
    assert.deepEqual(marks, [
      ["not ", -2],
      ["good", 3],
      ["film", 1],
    ]);
    assert.deepEqual((await sendRequest("contributions", { id: "a" })).contributions, { "not ": -2, good: 3, film: 1 });
  });
});

describe("Which words a feature names", () => {
  const texts = ["walking", "talked", "quickly", "reading", "jumped", "slowly", "singing", "played", "softly"].map(
    (word, index) =>
      extractWords(`${["who", "what", "why"][index % 3]} was ${word} there ${["today", "again"][index % 2]}`),
  );
  const naming = learnFeatureWordMapping(
    texts.map((words) => ({
      text: new WordIndex(words),
      names: [
        ...words.flatMap((word) => [
          `word=${word}`,
          `contains(${word})`,
          `w_${word}`,
          `suffix=${word.slice(-2)}`,
          `pre:${word.slice(0, 2)}`,
        ]),
        `first=${words[0]}`,
        `last=${words[4]}`,
        `bigram=${words[1]}_${words[2]}`,
        `first=${words[0]}&last=${words[4]}`,
        "shape=x",
        "question",
      ],
    })),
  );
  const sentence = new WordIndex(extractWords("who was singing x question again who was ringing again"));
  const cases: [name: string, positions: number[], word?: string][] = [
    ["word=who", [0, 6], "who"],
    ["contains(singing)", [2], "singing"],
    ["w_ringing", [8], "ringing"],
    ["first=who", [0]],
    ["last=again", [9]],
    ["suffix=ng", [2, 8]],
    ["pre:si", [2]],
    ["bigram=was_ringing", [7, 8]],
    ["first=who&last=again", [0, 9]],
    ["shape=x", []],
    ["question", []],
    ["word=absent", [], "absent"],
  ];
  for (const [name, positions, word] of cases) {
    it(`is learned for ${name}`, () =>
      assert.deepEqual([naming.positions(name, sentence), naming.getWord(name)], [positions, word]));
  }
});

describe("A document's layout", () => {
  it("cuts any text into short blocks that lose nothing and split no character", async () => {
    const run = fc.tuple(fc.constantFrom("word ", "x", "😀", "a line.\n", "One. "), fc.nat(5000));
    const assertRuns = (runs: [string, number][]) => {
      const text = runs.map(([segment, times]) => segment.repeat(times)).join("");
      const blocks = splitIntoBlocks(text).map(({ start, end }) => text.slice(start, end));
      assert.equal(blocks.join(""), text);
      assert.ok(blocks.every((block) => block.length <= 6000 && !/\p{Cs}/u.test(block)));
    };
    await fc.assert(fc.property(fc.array(run, { maxLength: 4 }), assertRuns), { seed: 3 });
  });

  it("closes nested tagged ranges innermost first", () => {
    const parts = splitByTags({ start: 0, end: 9 }, [
      { start: 2, end: 7, tag: "1" },
      { start: 5, end: 7, tag: "2" },
    ]);
    assert.deepEqual(
      parts.map(({ end, isTagged, closingTags }) => [end, isTagged, closingTags]),
      [
        [2, false, []],
        [5, true, []],
        [7, true, ["2", "1"]],
        [9, false, []],
      ],
    );
  });
});
