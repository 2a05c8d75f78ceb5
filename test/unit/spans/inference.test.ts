import assert from "node:assert/strict";
import * as fc from "fast-check";
import { assertClose, evaluateFiles, expectInputError, type Files, openExperiment } from "../support.ts";
import { formatConll, getFirstModel } from "./support.ts";

type Token = [word: string, gold: string, predicted: string];

/** Four gold spans and three predicted ones, of which two are right. 10 of the 13 tags are right. */
const sentences = [
  "Ada B-PER B-PER | Lovelace I-PER I-PER | saw O O | Rome B-LOC B-ORG | . O O",
  "in O O | New B-LOC B-LOC | York I-LOC I-LOC | . O O",
  "ask O O | Alan B-PER O | Turing I-PER O | . O O",
].map((sentence) => sentence.split(" | ").map((line) => line.split(" ") as Token));

const mapTags = (respell: (tag: string) => string) =>
  sentences.map((tokens) => tokens.map(([word, ...tags]) => [word, ...tags.map(respell)]));
const toConll = (rows: string[][][], separator = " ") =>
  rows.map((tokens) => tokens.map((cells) => `${cells.join(separator)}\n`).join("")).join("\n");
const toRecords = (rows: string[][][]) =>
  rows.map((tokens) =>
    Object.fromEntries(["tokens", "gold", "pred"].map((key, column) => [key, tokens.map((cells) => cells[column])])),
  );
const toCsv = (header: string, getCells: (token: Token, sentence: number, position: number) => unknown[]) =>
  `${header}\n${sentences.flatMap((tokens, row) => tokens.map((token, index) => `${getCells(token, row, index)}\n`)).join("")}`;
const toSuffix = (tag: string) => tag.replace(/^(.)-(.*)/, "$2_$1");

describe("Inferring tags and token rows", () => {
  const padded = sentences.map((tokens) => [...tokens, ...Array(12 - tokens.length).fill(["<PAD>", "<PAD>", "B-PER"])]);
  const forms: Record<string, Files> = {
    "suffix tags": { "m.txt": toConll(mapTags(toSuffix)) },
    "suffix tags in lists": { "m.jsonl": toRecords(mapTags(toSuffix)) },
    ...Object.fromEntries(
      ["0", "-", "_", "Other"].flatMap((outside) => {
        const respelled = mapTags((tag) => (tag === "O" ? outside : tag));
        return [
          [`${outside} for outside`, { "m.txt": toConll(respelled, "\t") }],
          [`${outside} for outside, in lists`, { "m.jsonl": toRecords(respelled) }],
        ];
      }),
    ),
    "padding, whatever is predicted there": { "m.jsonl": toRecords(padded) },
    "padding in the predictions only": {
      "m.jsonl": toRecords(sentences).map((record) => ({ ...record, pred: [...record.pred, "[PAD]", "[PAD]"] })),
    },
    "sentence delimiters": {
      "m.txt": toConll(sentences.map((tokens) => [Array(3).fill("[CLS]"), ...tokens, Array(3).fill("[SEP]")])),
    },
    "X on later subwords": { "m.txt": toConll(sentences.map((tokens) => tokens.toSpliced(1, 0, ["##s", "X", "X"]))) },
    "a header that has the prediction first": {
      "m.txt": `word pred_tag true_tag\n${toConll(sentences.map((tokens) => tokens.map(([a, b, c]) => [a, c, b])))}`,
    },
    "a gold column that is selected by number": {
      "e.offdiag.json": { examples: "m.txt", columns: { gold: "3" } },
      "m.txt": toConll(sentences.map((tokens) => tokens.map(([a, b, c]) => [a, c, b]))),
    },
    "a sentence column": { "m.csv": toCsv("sentence_id,word,label,prediction", (token, row) => [row, ...token]) },
    "a sentence column of any name": {
      "m.csv": toCsv("Satz,Word,True Tag,CRF", (token, row) => [`s${row}`, ...token]),
    },
    "a sentence name at each first token": {
      "m.csv": toCsv("Sentence #,Word,Tag,Predicted", (token, row, index) => [index ? "" : `S${row}`, ...token]),
    },
    "a sentence column and a stray blank line": {
      "m.csv": toCsv("sentence_id,word,gold,pred", (token, row) => [row, ...token]).replace("1,York", "\n1,York"),
    },
    "a space after each comma": {
      "m.csv": toCsv("sentence_id,word,gold,pred", (token, row) => [row, ...token]).replaceAll(",", ", "),
    },
    "suffix tags, a dash for outside and carriage returns": {
      "m.txt": toConll(mapTags((tag) => (tag === "O" ? "-" : toSuffix(tag)))).replaceAll("\n", "\r"),
    },
    "token numbers that restart": { "m.csv": toCsv("n,word,gold,pred", (token, _, index) => [index + 1, ...token]) },
    "token rows with no sentence column": { "m.csv": toCsv("word,gold,pred", (token) => token) },
    "token rows in two files": {
      "gold.csv": toCsv("sent,word,tag", ([word, gold], row) => [row, word, gold]),
      "m.csv": toCsv("sent,word,tag", ([word, , predicted], row) => [row, word, predicted]),
    },
    "token rows whose columns are all selected": {
      "e.offdiag.json": { examples: "m.csv", columns: { id: "a", text: "b", gold: "d", prediction: "c" } },
      "m.csv": toCsv("a,b,c,d", ([word, gold, predicted], row) => [row, word, predicted, gold]),
    },
    "a text column that lists tokens": {
      "e.offdiag.json": { examples: "m.jsonl", columns: { text: "pieces" } },
      "m.jsonl": toRecords(sentences).map(({ tokens, ...tags }) => ({ pieces: tokens, ...tags })),
    },
  };
  for (const [form, files] of Object.entries(forms)) {
    it(`reads ${form}`, async () => {
      const report = await evaluateFiles(files);
      const { precision, recall, token_accuracy } = getFirstModel(report).metrics;
      assert.deepEqual([report.examples, precision, recall, token_accuracy], [3, 2 / 3, 2 / 4, 10 / 13]);
      assert.deepEqual(Object.keys(getFirstModel(report).labels), ["LOC", "ORG", "PER"]);
    });
  }

  it("counts a special tag that is predicted for a word as a wrong tag, but as no span", async () => {
    const { metrics } = getFirstModel(
      await evaluateFiles({ "m.txt": formatConll("to O [SEP] | Bath B-LOC B-LOC", "we O O | go O O") }),
    );
    assert.deepEqual([metrics.precision, metrics.token_accuracy], [1, 3 / 4]);
  });

  it("scores parts of speech token by token", async () => {
    const tagged = [
      "the/DET old/ADJ red/ADJ barn/NOUN fell/VERB",
      "the/DET barn/NOUN fell/VERB",
      "a/DET zq/X cat/NOUN ran/VERB",
      "a/DET cat/NOUN ran/VERB",
    ]
      .map((sentence) => sentence.split(" ").map((token) => token.split("/")))
      .map((tokens) => tokens.map(([word, tag]) => [word, tag, word === "red" ? "NOUN" : tag]));
    for (const files of [{ "m.txt": toConll(tagged) }, { "m.jsonl": toRecords(tagged) }]) {
      const { metrics } = getFirstModel(await evaluateFiles(files));
      assertClose(metrics.token_accuracy, 14 / 15);
      assertClose(metrics.f1, 14 / 15);
    }
  });

  it("reads bare types from a file that has no blank lines", async () => {
    const lines = mapTags((tag) => tag.replace(/^.-/, "")).flat();
    const { metrics } = getFirstModel(
      await evaluateFiles({ "m.txt": toConll([[...lines, ...Array(4).fill(["so", "O", "O"])]], "\t") }),
    );
    assert.deepEqual([metrics.precision, metrics.recall], [2 / 3, 2 / 4]);
  });

  it("requires the names of numbered tags, which are no sets of labels", async () => {
    const lists = [
      [0, 0, 1],
      [0, 1, 2, 0],
      [3, 0, 0, 0, 0],
    ];
    assert.match(
      (await expectInputError({ "m.jsonl": lists.map((tags) => ({ gold: tags, pred: tags })) })).message,
      /"labels"/,
    );
  });

  it("leaves tables of another task alone, though a column resembles tags", async () => {
    const columns = [
      ["F", "F", "F", "M", "I", "I"],
      ["Other", "Other", "B-class", "E-class", "M-class", "Other"],
      ["O", "O", "B-x", "I-x", "O", "O"],
    ];
    for (const cells of columns) {
      const rows = cells.map((cell, row) => `${cell},${row % 2 ? "yes" : "no"},${row % 3 ? "yes" : "no"}\n`);
      assert.equal((await evaluateFiles({ "m.csv": `kind,sold,prediction\n${rows.join("")}` })).task, "classification");
    }
  });

  it("offers each of two unnamed tag columns as the gold", async () => {
    const { interpretations } = await expectInputError({
      "m.csv": toCsv("sent,word,first,second", (token, row) => [row, ...token]),
    });
    assert.deepEqual(
      interpretations.map(({ mapping }) => mapping.columns.gold),
      ["first", "second"],
    );
  });

  it("rejects token rows whose sentences are interleaved", async () => {
    const rows = [0, 1, 2, 3].flatMap((index) => sentences.map((tokens, row) => `${row},${tokens[index]}\n`));
    const { message } = await expectInputError({ "m.csv": `sentence_id,word,gold,pred\n${rows.join("")}` });
    assert.match(message, /"sentence_id" are not consecutive/);
  });

  it("finds the same spans in well-formed IOE1 as in IOB2, leniently and strictly", async () => {
    const chunk = fc.tuple(fc.constantFrom("O", "x", "y"), fc.integer({ min: 1, max: 3 }));
    const property = fc.asyncProperty(fc.array(chunk, { maxLength: 8 }), fc.boolean(), async (generated, strict) => {
      const chunks: [string, number][] = [["O", 1], ["x", 1], ["x", 2], ...generated];
      const lines = chunks.flatMap(([type, length], index) =>
        Array.from({ length }, (_, position) => {
          if (type === "O") return ["O", "O"];
          const isSeparator = position === length - 1 && chunks[index + 1]?.[0] === type;
          return [`${isSeparator ? "E" : "I"}-${type}`, `${position === 0 ? "B" : "I"}-${type}`];
        }),
      );
      for (const rows of [lines, lines.map((tags) => tags.toReversed())]) {
        const files = {
          "e.offdiag.json": { examples: "m.txt", strict },
          "m.txt": toConll([rows.map((tags) => ["w", ...tags])]),
        };
        assert.equal(getFirstModel(await evaluateFiles(files)).metrics.f1, 1);
      }
    });
    await fc.assert(property, { seed: 11, numRuns: 30 });
  });
});

describe("Inferring offsets", () => {
  const text = "🙂🙂 we saw Ada Lovelace in Rome today";
  const createSpans = (shift: number, leadingSpace = 0) => [
    [10 + shift - leadingSpace, 22 + shift, "PER"],
    [26 + shift - leadingSpace, 30 + shift, "LOC"],
  ];

  it("ignores the space before a word", async () => {
    const report = await evaluateFiles({ "m.jsonl": [{ text, gold: createSpans(0), pred: createSpans(0, 1) }] });
    assert.deepEqual([getFirstModel(report).metrics.f1, report.warnings], [1, []]);
  });

  it("reads one column in UTF-16 units and another in code points", async () => {
    const report = await evaluateFiles({ "m.jsonl": [{ text, gold: createSpans(2), pred: createSpans(0) }] });
    assert.equal(getFirstModel(report).metrics.f1, 1);
    assert.match(JSON.stringify(report.warnings), /UTF-16/);
  });

  it("rejects inclusive ends", async () => {
    const row = { text: "to Rome today", gold: [[3, 7, "LOC"]], pred: [[3, 6, "LOC"]] };
    assert.match((await expectInputError({ "m.jsonl": Array(5).fill(row) })).message, /"Rom".*must be exclusive/);
  });
});

describe("Reading brat's standoff format", () => {
  const text = "Ada saw Rome.\nThen Bath.\n";
  const gold = "T1\tPER 0 3\tAda\nT2\tLOC 8 12\tRome\nR1\tSaw Arg1:T1 Arg2:T2\nT3\tLOC 19 23\tBath\n";
  const predicted = "T1\tLOC 19 23\tBath\nT2\tORG 8 12\tRome\n";

  it("scores one file against another", async () => {
    const { sendRequest } = await openExperiment({ "gold.ann": gold, "gold.txt": text, "m.ann": predicted }, [
      "gold.ann",
      "m.ann",
    ]);
    const { metrics } = getFirstModel(await sendRequest("report"));
    assert.deepEqual([metrics.precision, metrics.recall], [1 / 2, 1 / 3]);
  });

  it("pairs two directories by file name", async () => {
    const files = {
      ...Object.fromEntries(
        ["a", "b", "c"].flatMap((name) => [
          [`gold/${name}.ann`, gold],
          [`gold/${name}.txt`, text],
        ]),
      ),
      "m/b.ann": predicted,
      "m/c.ann": "",
    };
    const { metrics, missing } = getFirstModel(
      await (await openExperiment(files, ["gold", "m"])).sendRequest("report"),
    );
    assert.deepEqual([metrics.precision, metrics.recall, missing], [1 / 2, 1 / 9, 1]);
  });

  it("names the missing text file", async () => {
    assert.match((await expectInputError({ "gold.ann": gold, "m.ann": predicted })).message, /gold\.ann.*\.txt file/);
  });
});
