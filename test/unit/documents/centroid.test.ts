import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { extractWords, forEachWord, locateWords } from "../../../src/core/text/words.ts";
import { countWords } from "../../../src/data/corpus/counts.ts";
import { DataCache } from "../../../src/data/data-cache.ts";
import { loadExperiment } from "../../../src/engine/load-experiment.ts";
import { readScorer } from "../../../src/tasks/classification/centroid/scorer.ts";
import { advanceClock } from "../clock.ts";
import {
  assertClose,
  createTempDirectory,
  evaluateFiles,
  expectInputError,
  openExperiment,
  writeFiles,
} from "../support.ts";
import { createTrainedCentroidFiles, createVectorCentroidFiles } from "./corpus.ts";

async function explainExample(files: any, id: string, label: string) {
  return (await openExperiment(files)).sendRequest("contributions", { id, label });
}

describe("Counting words", () => {
  const text = fc.string({ unit: fc.constantFrom(..."aB1 '’_-\u0301é\n𝐀😀中", "\ud800"), maxLength: 30 });

  it("finds the words that the document view marks", async () => {
    const assertAgreement = (sample: string) => {
      const actualVectors: number[][] = [];
      forEachWord(sample, (start, end) => actualVectors.push([start, end]));
      assert.deepEqual(
        actualVectors,
        locateWords(sample).map(({ start, end }) => [start, end]),
      );
    };
    await fc.assert(fc.property(text, assertAgreement), { seed: 1, numRuns: 2000 });
  });

  it("counts each word of each document once for each time it occurs", async () => {
    const assertAgreement = (texts: string[]) => {
      const { names, offsets, codes, values } = countWords(texts);
      texts.forEach((sample, row) => {
        const rowCodes = [...codes.subarray(offsets[row], offsets[row + 1])];
        assert.equal(new Set(rowCodes).size, rowCodes.length);
        const rowWords = rowCodes.flatMap((code, index) => Array(values[offsets[row] + index]).fill(names[code]));
        assert.deepEqual(rowWords.sort(), [...extractWords(sample)].sort());
      });
    };
    await fc.assert(fc.property(fc.array(text), assertAgreement), { seed: 2 });
  });
});

describe("A centroid model with given vectors", () => {
  it("scores by cosine, counting a class together and a word in no dimension as nothing", async () => {
    const { score, contributions } = await explainExample(
      createVectorCentroidFiles(["The sail, SAILS and mast; unknown."]),
      "0",
      "boats",
    );
    assertClose(score, (2 * 4 + 3) / (Math.sqrt(1 + 4 + 1) * 5));
    assert.deepEqual(contributions, { sail: 4, sails: 4, mast: 3, the: 0 });
  });

  it("shares a full counter among its words", async () => {
    const files = createVectorCentroidFiles([`${"sail ".repeat(4)}${"sails ".repeat(2)}mast`], { counterBits: 2 });
    const { score, contributions } = await explainExample(files, "0", "boats");
    assertClose(score, (3 * 4 + 3) / (Math.sqrt(10) * 5));
    assert.deepEqual(contributions, { sail: 8, sails: 4, mast: 3 });
  });

  it("takes either apostrophe", async () => {
    assertClose((await explainExample(createVectorCentroidFiles(["Don’t"]), "0", "boats")).score, 3 / 5);
  });

  it("gives a tie to the first column, and scores labels that no example has", async () => {
    const vectors = { "vectors.csv": "dimension,bread,anchors,boats\n1,0,9,1\n2,1,0,1\n" };
    const { models } = await evaluateFiles(createVectorCentroidFiles(["", "sail"], {}, vectors));
    assert.deepEqual(models.m.confusion, { boats: { bread: 1 }, bread: { anchors: 1 } });
  });

  it("keeps the other models' labels when its own are added", async () => {
    const files = createVectorCentroidFiles(
      ["sail", "flour"],
      {},
      {
        "vectors.csv": "dimension,anchors,boats\n1,0,1\n",
        "other.csv": "id,prob_boats,prob_bread\n0,0.9,0.1\n1,0.2,0.8\n",
      },
    );
    Object.assign((files["e.offdiag.json"] as any).models, { other: "other.csv" });
    const { confusion, metrics } = (await evaluateFiles(files)).models.other;
    assert.deepEqual(confusion, { boats: { boats: 1 }, bread: { bread: 1 } });
    assert.equal(metrics.roc_auc, 1);
  });

  it("reads its files however they were saved", async () => {
    const files = createVectorCentroidFiles(
      ["sails mast"],
      {},
      {
        "dims.tsv": '\uFEFFdimension,words\r\n\r\n3,"Mast"\r\n1,"SAIL Sails"\r\n',
        "vectors.csv": "Dimension;Boats;Bread\n3;3,0;5\n1;4,0;\n",
      },
    );
    assertClose((await explainExample(files, "0", "boats")).score, 7 / (Math.SQRT2 * 5));
  });

  it("contrasts two labels at one length, so that the difference has the sign of the scores'", async () => {
    const { sendRequest } = await openExperiment(createVectorCentroidFiles(["mast"]));
    const { features } = await sendRequest("explanation", { row: 0, label: "boats", against: "bread" });
    assertClose(features[0].contribution, 3 - (5 * 5) / 13);
  });

  const invalidCases: [string, object, any, RegExp][] = [
    [
      "a word in two dimensions",
      {},
      { "dims.tsv": "1\tsail\n2\tflour sail\n" },
      /dims.tsv, line 2: "sail" is also .* line 1/,
    ],
    ["a repeated dimension", {}, { "dims.tsv": "1\tsail\n1\tflour\n" }, /line 2: dimension 1 is also on line 1/],
    ["a line with no number", {}, { "dims.tsv": "1\tsail\nflour\n" }, /line 2: .*starts with "flour"/],
    ["no words", {}, { "dims.tsv": "\n" }, /dims.tsv: it lists no words/],
    [
      "a repeated row of weights",
      {},
      { "vectors.csv": "dimension,boats\n1,2\n1,3\n" },
      /line 3: dimension 1 has a second/,
    ],
    ["vectors with no dimension column", {}, { "vectors.csv": "boats,bread\n1,2\n" }, /needs a "dimension" column/],
    ["foreign labels", {}, { "vectors.csv": "dimension,x,y\n1,2,3\n" }, /"x", "y", share none with the gold/],
    ["vectors alone", { dimensions: undefined }, {}, /needs "dimensions"/],
    ["dimensions alone", { vectors: undefined }, {}, /needs "train"/],
    ["dimensions both listed and hashed", { hashDimensions: 9 }, {}, /keep one/],
  ];
  for (const [name, centroid, files, message] of invalidCases) {
    it(`rejects ${name}`, async () =>
      assert.match((await expectInputError(createVectorCentroidFiles(["sail"], centroid, files))).message, message));
  }
});

describe("A trained centroid model", () => {
  it("is Rocchio on sublinear TF-IDF, without stop words", async () => {
    const { sendRequest } = await openExperiment(createTrainedCentroidFiles());
    const computeIdf = (documents: number) => 1 + Math.log(7 / (1 + documents));
    const [first, second] = [
      [computeIdf(2), computeIdf(1)],
      [(1 + Math.log(2)) * computeIdf(2), computeIdf(1), computeIdf(2)],
    ];
    const flour = computeIdf(2) * (first[0] / Math.hypot(...first) + second[0] / Math.hypot(...second));
    const yeast = first[1] ** 2 / Math.hypot(...first);
    const rest = second.slice(1).map((weight) => weight ** 2 / Math.hypot(...second));
    const { score, contributions } = await sendRequest("contributions", { id: "bread/c", label: "bread" });
    assertClose(score, (flour + yeast) / (Math.SQRT2 * Math.hypot(flour, yeast, ...rest)));
    assert.deepEqual(Object.keys(contributions), ["flour", "yeast"]);
  });

  it("learns no vector for noise, and takes other labels as interference", async () => {
    const { sendRequest } = await openExperiment(createTrainedCentroidFiles());
    const { labels, kinds } = await sendRequest("confusion");
    assert.deepEqual(
      [labels, kinds],
      [
        ["boats", "bread", "noise", "trains"],
        ["signal", "signal", "noise", "interference"],
      ],
    );
    await assert.rejects(sendRequest("contributions", { id: "bread/c", label: "trains" }), /no weights for "trains"/);
  });

  it("quantises weights", async () => {
    const { contributions } = await explainExample(createTrainedCentroidFiles({ weightBits: 3 }), "bread/c", "bread");
    assert.deepEqual(contributions, { flour: 7, yeast: 5 });
  });

  it("trains on a table", async () => {
    const train = { "train.csv": "label,text\nboats,sail\nbread,flour\n,mast\n" };
    const files = createVectorCentroidFiles(
      ["sail mast", "flour"],
      { dimensions: undefined, vectors: undefined, train: "train.csv" },
      train,
    );
    assert.deepEqual((await explainExample(files, "0", "boats")).contributions, { sail: 255, mast: 0 });
  });

  it("follows changed, added and removed documents, and watches all its files", async () => {
    const { sendRequest, directory, reload, paths } = await openExperiment(createTrainedCentroidFiles());
    assert.ok(paths.includes(join(directory, "train")));
    writeFiles(directory, { "test/boats/b": "dough", "test/bread/f": "oven", "train/bread/3": "dough" });
    rmSync(join(directory, "test/boats/a"));
    await reload();
    const { boats, bread } = (await sendRequest("report")).models.m.confusion;
    assert.deepEqual([boats, bread], [{ bread: 1 }, { bread: 2 }]);
  });

  it("is not trained again for a changed test document", async () => {
    const directory = createTempDirectory(createTrainedCentroidFiles());
    const dataCache = new DataCache();
    const experiment = await loadExperiment([join(directory, "e.offdiag.json")]);
    using _clock = advanceClock(60_000);
    const loadVectorsAfter = async (files: any) => {
      writeFiles(directory, files);
      return (await readScorer(dataCache.createReader(experiment), experiment.models[0], { file: "", columns: [] }))
        .vectors;
    };
    const first = await loadVectorsAfter({});
    assert.equal(await loadVectorsAfter({ "test/boats/a": "keel" }), first);
    assert.notEqual(await loadVectorsAfter({ "train/boats/1": "keel" }), first);
    await dataCache.close();
  });
});
