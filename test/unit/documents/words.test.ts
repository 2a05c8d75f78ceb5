import assert from "node:assert/strict";
import { join } from "node:path";
import { detectBinaryKind } from "../../../src/core/text/binary-detection.ts";
import { openExperiment } from "../support.ts";
import { corpus, createTrainedCentroidFiles, createVectorCentroidFiles } from "./corpus.ts";

const createLinearFiles = (model: object = {}) => ({
  "e.offdiag.json": {
    examples: "test.csv",
    models: { m: { predictions: "test.csv", features: "features.jsonl", weights: "weights.csv", ...model } },
  },
  "test.csv": "id,text,label,prediction\na,fine film,pos,pos\nb,dull odd film,neg,pos\n",
  "train.csv": "text,label\nfine film,pos\nodd,neg\n",
  "features.jsonl": [
    { id: "a", features: { "word=fine": 1, "word=film": 1, length: 2 } },
    { id: "b", features: { "word=dull": 1, "word=film": 1, length: 3 } },
  ],
  "weights.csv": "feature,pos\nword=fine,2\nword=film,0.5\nword=dull,-1\nlength,9\n",
});

describe("Unseen words", () => {
  it("are those of no training document", async () => {
    const { sendRequest } = await openExperiment(createTrainedCentroidFiles());
    assert.deepEqual(await sendRequest("unseenWords", { row: 0 }), { from: "training", words: [{ word: "dinghy" }] });
  });

  it("carry weight through a hash collision, and name the words that they collide with", async () => {
    const { sendRequest } = await openExperiment(createTrainedCentroidFiles({ hashDimensions: 1 }));
    const [{ word, collidesWith }] = (await sendRequest("unseenWords", { row: 0 })).words;
    assert.deepEqual([word, collidesWith[0]], ["dinghy", "sail"]);
    assert.equal((await sendRequest("contributions", { id: "boats/a", label: "boats" })).contributions.dinghy, 255);
    const { words } = await sendRequest("classPage", { dimension: 0 });
    assert.deepEqual(
      words.find((entry) => entry.word === "dinghy"),
      { word: "dinghy", examples: 1, trained: 0 },
    );
  });

  it("are those in no dimension, where there are no training documents", async () => {
    const { sendRequest } = await openExperiment(createVectorCentroidFiles(["the old sail"]));
    assert.deepEqual(await sendRequest("unseenWords", { row: 0 }), { from: "vocabulary", words: [{ word: "old" }] });
  });

  it("follow a linear model's training documents, else its weights", async () => {
    const getUnseenWords = async (model?: object) =>
      (await (await openExperiment(createLinearFiles(model))).sendRequest("unseenWords", { row: 1 })).words;
    assert.deepEqual(await getUnseenWords({ train: "train.csv" }), [{ word: "dull" }]);
    assert.deepEqual(await getUnseenWords(), [{ word: "odd" }]);
  });
});

describe("The page of", () => {
  it("a phrase counts the training documents that have it, and gives it no dimension", async () => {
    const { sendRequest } = await openExperiment(createTrainedCentroidFiles({ hashDimensions: 1 }));
    const {
      trained,
      unseen: getUnseenWords,
      dimension,
      weights,
    } = await sendRequest("wordPage", { word: "The harbour" });
    assert.deepEqual([trained, getUnseenWords, dimension, weights], [2, false, undefined, []]);
    assert.equal((await sendRequest("wordPage", { word: "harbour the" })).unseen, true);
  });

  it("a word splits its examples by gold label and verdict, within the filter", async () => {
    const { sendRequest } = await openExperiment(createTrainedCentroidFiles());
    const page = await sendRequest("wordPage", { word: "Flour" });
    assert.deepEqual(page.byGold, [
      { label: "boats", examples: 1, right: 0 },
      { label: "bread", examples: 1, right: 1 },
    ]);
    assert.deepEqual(page.weights, [
      { label: "bread", weight: 255 },
      { label: "boats", weight: 0 },
    ]);
    assert.equal(page.trained, 2);
    assert.equal((await sendRequest("wordPage", { word: "flour" }, { filter: "gold = bread" })).examples, 1);
  });

  it("a word has a linear model's weights", async () => {
    const { weights } = await (await openExperiment(createLinearFiles())).sendRequest("wordPage", { word: "dull" });
    assert.deepEqual(weights, [
      { label: "neg", weight: 1 },
      { label: "pos", weight: -1 },
    ]);
  });

  it("an equivalence class has its words, its examples and its line", async () => {
    const { sendRequest, directory } = await openExperiment(
      createVectorCentroidFiles(["sails", "flour", "sail sails"]),
    );
    const page = await sendRequest("classPage", { dimension: 1 });
    assert.deepEqual(
      page.words.map(({ word, examples }) => [word, examples]),
      [
        ["sails", 2],
        ["sail", 1],
      ],
    );
    assert.deepEqual(page.location, { file: join(directory, "dims.tsv"), line: 2 });
    assert.equal(await sendRequest("count", { query: "dimension(1)" }), 2);
    await assert.rejects(
      (await openExperiment(createLinearFiles())).sendRequest("count", { query: "dimension(1)" }),
      /only a centroid model/,
    );
  });

  it("a label has its top documents, and flags heavy words of one or two training documents", async () => {
    const page = await (await openExperiment(createTrainedCentroidFiles())).sendRequest("labelPage", {
      label: "boats",
    });
    assert.deepEqual(page.labels, ["boats", "bread"]);
    assert.deepEqual(
      page.documents.slice(0, 3).map(({ id }) => id),
      ["boats/a", "trains/d", "boats/b"],
    );
    const flags = Object.fromEntries(page.words.map(({ word, trained, rare }) => [word, [trained, rare]]));
    assert.deepEqual(
      [page.words[0].word, flags.sail, flags.marlow, flags.flour],
      ["sail", [3, false], [1, true], undefined],
    );
  });

  it("a label lists those of a linear model's features that are words", async () => {
    const { words } = await (await openExperiment(createLinearFiles())).sendRequest("labelPage", { label: "pos" });
    assert.deepEqual(
      words.map(({ word }) => word),
      ["fine", "film"],
    );
  });
});

describe("A binary document", () => {
  it("is distinguished from text in any encoding", () => {
    const detectContentKind = (...bytes: (number[] | string)[]) =>
      detectBinaryKind(Buffer.concat(bytes.map((part) => Buffer.from(part))).toString());
    assert.equal(detectContentKind([0xff, 0xd8, 0xff, 0xe0, 0, 16], "JFIF"), "JPEG image");
    assert.equal(detectContentKind([0x89], "PNG\r\n", [26, 10]), "PNG image");
    assert.equal(detectContentKind(Array.from({ length: 256 }, (_, byte) => byte)), "binary data");
    assert.equal(detectContentKind("GIF89a is a format.\r\n\t"), undefined);
    assert.equal(detectContentKind([0xcf, 0xf0, 0xe8, 0xe2, 0xe5, 0xf2, 12, 27]), undefined);
  });

  it("comes with its bytes, which a row of a table does not", async () => {
    const { bytes } = await (await openExperiment(createTrainedCentroidFiles())).sendRequest("documentFile", {
      row: 3,
    });
    assert.deepEqual([...bytes], [...(corpus["test/noise/e.gif"] as Buffer)]);
    assert.equal(
      await (await openExperiment(createVectorCentroidFiles(["sail"]))).sendRequest("documentFile", { row: 0 }),
      undefined,
    );
  });
});

describe("A directory with no model", () => {
  const nested = Object.fromEntries(Object.entries(corpus).map(([path, text]) => [`news/${path}`, text]));
  const getNearbyTraining = async (files: any, directory: string) =>
    (await openExperiment(files, [directory])).sendRequest("nearbyTraining");

  it("finds training documents beside it or within it", async () => {
    assert.deepEqual(await getNearbyTraining(corpus, "test"), { train: "train", examples: "test" });
    assert.deepEqual(await getNearbyTraining(nested, "news"), { train: "news/train", examples: "news/test" });
    assert.deepEqual(await getNearbyTraining({ "a-test/x/1": "", "a-train/x/1": "" }, "a-test"), {
      train: "a-train",
      examples: "a-test",
    });
  });

  it("is never offered for both training and scoring", async () => {
    assert.deepEqual(await getNearbyTraining(corpus, "train"), { train: "train", examples: "test" });
    assert.equal(await getNearbyTraining({ "train/x/1": "" }, "train"), undefined);
  });
});
