import assert from "node:assert/strict";
import * as fc from "fast-check";
import { type Files, tryLoadExperiment } from "../support.ts";

/** `gold` and `predicted` are variants of the annotation, from 0 to 2. */
interface Sentence {
  id: number;
  words: string[];
  gold: number;
  predicted: number;
}

type Side = "gold" | "predicted";
type Writer = (sentences: Sentence[], side: Side) => Files[string];

const tags = [
  ["B-x", "I-x", "O"],
  ["O", "B-x", "O"],
  ["B-y", "O", "B-x"],
];
const labelSets = [["a"], ["a", "b"], ["b", "c"]];
const links = ["0-0 1-1 2-2", "0-1 1-0", "0-0 2-1"];
const heads = [
  [0, 1, 1],
  [2, 0, 2],
  [3, 3, 0],
];
const getKey = (side: Side) => (side === "gold" ? "gold" : "prediction");
const joinLines = (lines: string[]) => `${lines.join("\n")}\n`;

const writeConll: Writer = (sentences, side) =>
  sentences.map((each) => joinLines(each.words.map((word, index) => `${word} ${tags[each[side]][index]}`))).join("\n");
const writeTagLists: Writer = (sentences, side) =>
  sentences.map((each) => ({ tokens: each.words, [getKey(side)]: tags[each[side]] }));
const writeTokenRows: Writer = (sentences, side) =>
  joinLines([
    `sentence_id,word,${getKey(side)}`,
    ...sentences.flatMap((each, row) => each.words.map((word, index) => `${row},${word},${tags[each[side]][index]}`)),
  ]);
const writeOffsets: Writer = (sentences, side) =>
  sentences.map((each) => ({
    text: each.words.join(" "),
    [getKey(side)]: [[3 * each[side], 3 * each[side] + 2, "x"]],
  }));
const writeLabels: Writer = (sentences, side) =>
  sentences.map((each) => ({ text: each.words.join(" "), [getKey(side)]: labelSets[each[side]] }));
const writeLinks: Writer = (sentences, side) =>
  sentences.map((each) => ({ source: each.words.join(" "), target: "p q r", [getKey(side)]: links[each[side]] }));
const writeTrees: Writer = (sentences, side) =>
  joinLines(
    sentences.map((each) => {
      const [a, b, c] = each.words.map((word) => `(NN ${word})`);
      return `(S ${[`(NP ${a} ${b}) ${c}`, `${a} (VP ${b} ${c})`, `(NP ${a}) ${b} ${c}`][each[side]]})`;
    }),
  );
const writeDependencies: Writer = (sentences, side) =>
  sentences
    .map((each) =>
      joinLines(
        each.words.map((word, index) => `${index + 1}\t${word}\t_\tX\t_\t_\t${heads[each[side]][index]}\tdep\t_\t_`),
      ),
    )
    .join("\n");
/** One document, in which the first word of each sentence is a mention. */
const writeClusters: Writer = (sentences, side) => {
  const entities = Map.groupBy(sentences.keys(), (row) => sentences[row][side]);
  const clusters = [...entities.values()].map((rows) => rows.map((row) => [3 * row, 3 * row]));
  return [{ doc_key: "d", sentences: sentences.map(({ words }) => words), clusters }];
};
const withIds =
  (write: Writer): Writer =>
  (sentences, side) =>
    (write(sentences, side) as object[]).map((record, row) => ({ id: sentences[row].id, ...record }));

const forms: Record<string, [task: string, gold: Writer, predicted?: Writer]> = {
  "CoNLL columns": ["spans", writeConll],
  "CoNLL columns and tag lists": ["spans", writeConll, writeTagLists],
  "CoNLL columns and tag lists with ids but no tokens": [
    "spans",
    writeConll,
    (sentences) => sentences.map(({ id, predicted }) => ({ id, prediction: tags[predicted] })),
  ],
  "tag lists": ["spans", writeTagLists],
  "tag lists and CoNLL columns": ["spans", writeTagLists, writeConll],
  "token rows, numbered in file order": ["spans", writeTokenRows],
  offsets: ["spans", writeOffsets],
  "label lists": ["multilabel", writeLabels],
  "label lists with ids": ["multilabel", withIds(writeLabels)],
  links: ["alignment", writeLinks],
  "links with ids": ["alignment", withIds(writeLinks)],
  trees: ["constituency", writeTrees],
  dependencies: ["dependency", writeDependencies],
  clusters: ["coreference", writeClusters],
};

/** Every sentence has three words, so that lengths reveal nothing about the order. */
const experiments = fc
  .array(fc.tuple(fc.nat(2), fc.nat(2)), { minLength: 2, maxLength: 6 })
  .map((variants) =>
    variants.map(([gold, predicted], id) => ({ id, words: [`a${id}`, "of", `c${id}`], gold, predicted })),
  )
  .chain((sentences) =>
    fc.tuple(fc.constant(sentences), fc.shuffledSubarray(sentences, { minLength: sentences.length })),
  );

describe("Shuffling the sentences of a predictions file", () => {
  for (const [form, [task, writeGold, writePredicted = writeGold]] of Object.entries(forms)) {
    it(`gives the same metrics or an input error: ${task}, ${form}`, async () => {
      async function getMetrics(gold: Sentence[], predicted: Sentence[]) {
        const { diagnostic, sendRequest } = await tryLoadExperiment({
          "e.offdiag.json": { task, examples: "gold.txt", models: { m: "m.txt" } },
          "gold.txt": writeGold(gold, "gold"),
          "m.txt": writePredicted(predicted, "predicted"),
        });
        if (diagnostic) assert.match(diagnostic.message, /m\.txt/);
        return diagnostic ? undefined : (await sendRequest("report")).models.m.metrics;
      }
      const property = fc.asyncProperty(experiments, async ([sentences, shuffled]) => {
        const expected = await getMetrics(sentences, sentences);
        assert.ok(expected, "the files were refused in their original order");
        assert.deepEqual((await getMetrics(sentences, shuffled)) ?? expected, expected);
      });
      await fc.assert(property, { seed: 15, numRuns: 15 });
    });
  }
});
