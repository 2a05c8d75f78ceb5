import assert from "node:assert/strict";
import * as fc from "fast-check";
import { assertClose, openExperiment, tryLoadExperiment } from "../support.ts";
import { conllWithEachErrorKind, getFirstModel } from "./support.ts";

const options = { seed: 7, numRuns: 40 };

/** Each scheme's chunks, as a pattern over tags of two letters: a prefix and a type. */
const schemes = {
  IOB2: { prefixes: "BI", sure: ["B", "I"], strict: /B(.)(I\1)*/g },
  BIOES: { prefixes: "BIES", sure: ["B", "E"], strict: /S.|B(.)(I\1)*E\1/g },
  BILOU: { prefixes: "BILU", sure: ["B", "L"], strict: /U.|B(.)(I\1)*L\1/g },
  IOB1: { prefixes: "I", sure: ["I", "I"], strict: /I(.)(I\1)*/g },
};
const lenient = /[SUEL].|[BI](.)(I\1)*([EL]\1)?/g;

function getChunks(sentences: string[][], pattern: RegExp) {
  return sentences.flatMap((tags, row) => {
    const letters = tags.map((tag) => (tag === "O" ? "oo" : tag.replace("-", ""))).join("");
    return Array.from(letters.matchAll(pattern), (match) => `${row} ${match.index} ${match[0].length} ${match[0][1]}`);
  });
}

describe("Spans, on any input", () => {
  for (const [name, { prefixes, sure, strict: wellFormed }] of Object.entries(schemes)) {
    it(`scores ${name} as its definition does, leniently and strictly`, async () => {
      const tag = fc.constantFrom("O", ...[...prefixes].flatMap((prefix) => [`${prefix}-x`, `${prefix}-y`]));
      const sentence = fc.array(fc.tuple(tag, tag), { minLength: 1, maxLength: 6 });
      const property = fc.property(fc.array(sentence, { maxLength: 3 }), fc.boolean(), async (drawn, strict) => {
        // One well-formed chunk shows the scheme.
        const sentences = [[...sure.map((prefix) => [`${prefix}-x`, `${prefix}-x`]), ["O", "O"]], ...drawn];
        const { sendRequest } = await openExperiment({
          "e.offdiag.json": { examples: "m.conll", strict },
          "m.conll": sentences.map((pairs) => pairs.map((pair) => `w ${pair.join(" ")}\n`).join("")).join("\n"),
        });
        const [gold, predicted] = [0, 1].map((side) =>
          getChunks(
            sentences.map((pairs) => pairs.map((pair) => pair[side])),
            strict ? wellFormed : lenient,
          ),
        );
        const matched = gold.filter((chunk) => predicted.includes(chunk)).length;
        const { metrics } = getFirstModel(await sendRequest("report"));
        assertClose(metrics.precision, matched / predicted.length);
        assertClose(metrics.recall, matched / gold.length);
        assertClose(
          metrics.token_accuracy,
          sentences.flat().filter(([a, b]) => a === b).length / sentences.flat().length,
        );
      });
      await fc.assert(property, options);
    });
  }

  it("pairs every nested or repeated span once, and leaves no overlapping two unpaired", async () => {
    const span = fc
      .tuple(fc.nat(8), fc.integer({ min: 1, max: 4 }), fc.constantFrom("x", "y"))
      .map(([start, length, label]) => ({ start, end: start + length, label }));
    const spans = fc.array(span, { minLength: 1, maxLength: 6 });
    const getKey = ({ start, end, label, type = label }: any) => `${start} ${end} ${type}`;
    const property = fc.property(spans, spans, async (gold, predicted) => {
      const { sendRequest } = await openExperiment({ "m.jsonl": [{ text: "abcdefghijkl", gold, predicted }] });
      const { pairs } = await sendRequest("spanSentence", { row: 0 });
      const keys = { gold: new Set(gold.map(getKey)), predicted: new Set(predicted.map(getKey)) };
      for (const side of ["gold", "predicted"] as const)
        assert.deepEqual(
          pairs.flatMap((pair: any) => (pair[side] ? getKey(pair[side]) : [])).sort(),
          [...keys[side]].sort(),
        );
      const filterByKind = (expectedKind: string) => pairs.filter(({ kind }: any) => kind === expectedKind);
      assert.equal(filterByKind("right").length, [...keys.gold].filter((key) => keys.predicted.has(key)).length);
      for (const { gold: missed } of filterByKind("missed"))
        for (const { predicted: spurious } of filterByKind("spurious"))
          assert.ok(missed.end <= spurious.start || spurious.end <= missed.start);
    });
    await fc.assert(property, options);
  });

  const samples = {
    "m.conll": conllWithEachErrorKind,
    "m.jsonl": `${JSON.stringify({
      text: "to New York",
      tokens: ["to", "New", "York"],
      gold: [{ start: 3, end: 11, label: "LOC" }],
      pred: ["O", "B-LOC", "O"],
    })}\n`.repeat(2),
  };
  for (const [name, sample] of Object.entries(samples)) {
    it(`evaluates or rejects a damaged ${name}`, async () => {
      const insert = fc.constantFrom("", " ", "\n", "\n\n", "\t", "#", "-", "9", "null", "[]", "B-", "-DOCSTART-", '"');
      const edits = fc.array(fc.tuple(fc.nat(sample.length), fc.nat(8), insert), { minLength: 1, maxLength: 3 });
      const property = fc.property(edits, async (changes) => {
        const corrupted = changes.reduce(
          (text, [offset, deleteCount, insertion]) =>
            text.slice(0, offset) + insertion + text.slice(offset + deleteCount),
          sample,
        );
        const { diagnostic, sendRequest } = await tryLoadExperiment({
          "e.offdiag.json": { examples: name, task: "spans" },
          [name]: corrupted,
        });
        if (diagnostic) return assert.ok(diagnostic.message.includes(name), diagnostic.message);
        const { examples, models } = await sendRequest("report");
        for (let row = 0; row < examples; row++) await sendRequest("spanSentence", { row });
        for (const { metrics } of Object.values<any>(models)) assert.ok(metrics.f1 >= 0 && metrics.f1 <= 1);
      });
      await fc.assert(property, { ...options, numRuns: 150 });
    });
  }
});
