import assert from "node:assert/strict";
import * as fc from "fast-check";
import { indexTexts } from "../../../src/analyses/slices/text-index.ts";
import { createWordQuery } from "../../../src/core/query/build.ts";
import { extractSearchTerm, findSearchTerm } from "../../../src/core/query/search-term.ts";
import { forEachSegmentedWord } from "../../../src/core/text/segmentation.ts";
import { locateWords, normalizeLowercaseWord, normalizeWord } from "../../../src/core/text/words.ts";
import { countWords } from "../../../src/data/corpus/counts.ts";
import { MemoryColumn } from "../../../src/data/tables/memory-column.ts";
import { TextColumn } from "../../../src/data/tables/text-column.ts";
import { packTexts, TextStore } from "../../../src/data/tables/text-store.ts";
import { openExperiment } from "../support.ts";

const accentedLetters = [
  "é",
  "É",
  "e\u0301",
  "ệ",
  "ê\u0323",
  "e\u0323\u0302",
  "\u03ac",
  "\u1f71",
  "한",
  "한".normalize("NFD"),
];
const units = [..."aaAb1''’  -.ßẞσςΣµμİıiIkK\u212a中𝐀😀", " \u0301", "'\u0301", ...accentedLetters];
const textsArbitrary = fc.array(fc.string({ unit: fc.constantFrom(...units), maxLength: 7 }), {
  minLength: 1,
  maxLength: 25,
  size: "max",
});

/** The reference implementation. */
const getWords = (text: string) => locateWords(text).map((word) => normalizeWord(word.text));

/** Each word of `texts`, with the mask of the texts that contain it. */
function getExpectedMasks(texts: string[]): [word: string, mask: number[]][] {
  const wordsByRow = texts.map(getWords);
  return [...new Set(wordsByRow.flat())].map((word) => [word, wordsByRow.map((words) => Number(words.includes(word)))]);
}

describe("The definition of a word", () => {
  it("is the same in the index of slices and in word counts", async () => {
    const property = fc.property(textsArbitrary, (texts) => {
      const { words } = indexTexts(packTexts(texts), () => {});
      const counts = countWords(texts);
      for (const [row, text] of texts.entries()) {
        const indexedCodes = words.codes.subarray(words.offsets[row], words.offsets[row + 1]);
        assert.deepEqual(
          Array.from(indexedCodes, (code) => words.values[code]),
          getWords(text),
        );
        const countedCodes = counts.codes.subarray(counts.offsets[row], counts.offsets[row + 1]);
        assert.deepEqual(
          new Set(Array.from(countedCodes, (code) => normalizeLowercaseWord(counts.names[code]))),
          new Set(getWords(text)),
        );
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it("is the same in a search of strings, a search of bytes and the highlight", async () => {
    const property = fc.asyncProperty(textsArbitrary, async (texts) => {
      const store = new TextStore();
      for (const text of texts) store.add(text);
      for (const [word, expectedMask] of getExpectedMasks(texts)) {
        for (const column of [new MemoryColumn(texts), new TextColumn(store)]) {
          assert.deepEqual([...(await column.search("word", word))], expectedMask, word);
        }
        assert.ok(
          findSearchTerm(texts[expectedMask.indexOf(1)], extractSearchTerm(createWordQuery("word", word))),
          word,
        );
      }
    });
    await fc.assert(property, { seed: 2, numRuns: 12 });
  });

  it("is the same in DuckDB, which reads JSON Lines above 4 MB", async () => {
    const texts = (await fc.sample(textsArbitrary, { seed: 3, numRuns: 8 })).flat();
    const rows = texts.map((text) => ({
      text: `. ${text}`,
      gold: "a",
      prediction: "a",
      padding: "x".repeat(5e6 / texts.length),
    }));
    const { sendRequest } = await openExperiment({ "a.jsonl": rows });
    for (const [word, expectedMask] of getExpectedMasks(texts)) {
      const expectedCount = expectedMask.filter(Boolean).length;
      assert.equal(await sendRequest("count", { query: createWordQuery("word", word) }), expectedCount, word);
    }
  });

  it("is the same in keyword(…) and in the segmentation of topic keywords", async () => {
    const unit = fc.constantFrom(
      "東京",
      "京都",
      "都",
      "が",
      "か\u3099",
      "iPhone",
      "Phone",
      "It’s",
      "it's",
      "é",
      "e\u0301",
      " ",
      "。",
    );
    const texts = await fc.sample(fc.string({ unit, minLength: 1, maxLength: 6 }), { seed: 4, numRuns: 80 });
    const { sendRequest } = await openExperiment({
      "a.jsonl": texts.map((text) => ({ text: `. ${text}`, gold: "a", prediction: "a" })),
    });
    const { names, codes, offsets } = countWords(texts, forEachSegmentedWord);
    const wordsByRow = texts.map((_, row) =>
      Array.from(codes.subarray(offsets[row], offsets[row + 1]), (code) => normalizeLowercaseWord(names[code])),
    );
    for (const word of new Set(wordsByRow.flat())) {
      const expectedCount = wordsByRow.filter((words) => words.includes(word)).length;
      assert.equal(await sendRequest("count", { query: createWordQuery("keyword", word) }), expectedCount, word);
    }
  });

  it("applies to phrases, to punctuation and to one column", async () => {
    const rows = [
      { title: "Left EAR pain", "long body": "DX:FALL" },
      { title: "forearm, near painful", "long body": "ear" },
      { title: "his father’s ear painting", "long body": "none" },
    ];
    const { sendRequest } = await openExperiment({
      "a.jsonl": rows,
      "a.offdiag.json": { examples: "a.jsonl", columns: { text: ["title", "long body"] } },
    });
    const expectedCounts = {
      "word(ear)": 3,
      "title.word(ear)": 2,
      [createWordQuery("word", "ear", "long body")]: 1,
      'word("ear pain")': 1,
      'title.keyword("ear pain")': 1,
      "word(father's)": 1,
      "word(father)": 0,
      "word(dx:)": 1,
    };
    for (const [query, count] of Object.entries(expectedCounts))
      assert.equal(await sendRequest("count", { query }), count, query);
  });
});
