import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { createTempDirectory, type Files, openExperiment, tryLoadExperiment } from "../support.ts";
import { encodeNpy } from "./inputs.ts";

const MARGINS = [-3, -2.5, -2, -1.5, -1, -0.5, 0.5, 2];
const FEATURES = `id,size,color\n${MARGINS.map((_, row) => `e${row},${row},${row % 2 ? "red" : "blue"}\n`).join("")}`;

/** The score is for "ill", which sorts before "well". */
function createBinaryExamples(margins = MARGINS, hasScores = true) {
  return margins.map((margin, row) => ({
    id: `e${row}`,
    label: row % 2 ? "ill" : "well",
    prediction: margin > 0 ? "ill" : "well",
    ...(hasScores && { prob_ill: 1 / (1 + Math.exp(-margin)) }),
  }));
}

function encodeArray(shape: number[], values: number[], isColumnMajor = false) {
  return encodeNpy("<f8", shape, Float64Array.from(values), isColumnMajor);
}

async function openModel(files: Files) {
  const model = {
    predictions: "examples",
    features: files.features && "features",
    contributions: files.contributions && "contributions",
  };
  const opened = await openExperiment({
    "e.offdiag.json": { examples: "examples", models: { m: model } },
    examples: createBinaryExamples(),
    ...files,
  });
  const getContributions = async (id: string, label?: string) =>
    (await opened.sendRequest("contributions", { id, label })).contributions;
  return { ...opened, getContributions };
}

describe("attributions", () => {
  const values = MARGINS.flatMap((margin) => [margin - 1, 1]);
  const binaryInputs: Record<string, Files> = {
    "an array": { features: FEATURES, contributions: encodeArray([8, 2], values) },
    "a table in another order": {
      features: FEATURES,
      contributions: `color,id,size\n${MARGINS.map((margin, row) => `1,e${row},${margin - 1}\n`)
        .reverse()
        .join("")}`,
    },
    "inline values": {
      features: MARGINS.map((margin, row) => ({
        id: `e${row}`,
        features: { size: row, color: row % 2 ? "red" : "blue" },
        contributions: { size: margin - 1, color: 1 },
      })),
    },
    "inline values for one label": {
      features: MARGINS.map((margin, row) => ({
        features: { size: row, color: row % 2 ? "red" : "blue" },
        contributions: { well: { size: 1 - margin, color: -1 } },
      })),
    },
    "an array beside JSON Lines features": {
      features: MARGINS.map((_, row) => ({ features: { size: row, color: row % 2 ? "red" : "blue" } })),
      contributions: encodeArray([8, 2], values),
    },
    "a model with no scores": {
      examples: createBinaryExamples(MARGINS, false),
      features: FEATURES,
      contributions: encodeArray([8, 2], values),
    },
  };
  for (const [name, files] of Object.entries(binaryInputs)) {
    it(`resolves a binary model's signs and feature names for ${name}`, async () => {
      const { getContributions, sendRequest } = await openModel(files);
      assert.deepEqual(await getContributions("e0", "ill"), { size: -4, "color=blue": 1 });
      assert.deepEqual(await getContributions("e1"), { size: 3.5, "color=red": -1 });
      const { features } = await sendRequest("explanation", { row: 1, label: "well", against: "ill" });
      assert.equal(features[0].contribution, 3.5);
    });
  }

  it("infers whether values are for a fixed label or for the prediction, at any class balance", async () => {
    const margins = fc.uniqueArray(fc.integer({ min: 1, max: 60 }), { minLength: 8, maxLength: 30 });
    const target = fc.constantFrom("ill", "well", "prediction");
    const property = fc.asyncProperty(margins, fc.nat(7), target, async (magnitudes, positiveCount, label) => {
      const signed = magnitudes.map((magnitude, row) => (row <= positiveCount ? magnitude : -magnitude) / 8);
      const getValue = (margin: number) => ({ ill: margin, well: -margin, prediction: Math.abs(margin) })[label];
      const { getContributions } = await openModel({
        examples: createBinaryExamples(signed),
        contributions: signed.map((margin) => ({ size: getValue(margin) })),
      });
      for (const row of [0, signed.length - 1])
        assert.deepEqual(await getContributions(`e${row}`), { size: Math.abs(signed[row]) });
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  it("reads the label axis of an array in either memory order, and subtracts one label from another", async () => {
    const examples = "label,prediction\nc,a\nb,b\n";
    const arrays = [
      encodeArray([2, 2, 3], [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]),
      encodeArray([2, 2, 3], [1, 7, 4, 10, 2, 8, 5, 11, 3, 9, 6, 12], true),
    ];
    for (const contributions of arrays) {
      const features = encodeArray([2, 2], [1, 2, 3, 0]);
      const { getContributions, sendRequest } = await openModel({ examples, features, contributions });
      assert.deepEqual(await getContributions("1", "c"), { x0: 9, x1: 12 });
      const explanation = await sendRequest("explanation", { row: 0, label: "a", against: "c" });
      assert.deepEqual(
        explanation.features.map(({ contribution }: any) => contribution),
        [-2, -2],
      );
    }
  });

  it("blames an error on the features that favour the predicted label", async () => {
    const contributions = encodeArray(
      [8, 2],
      MARGINS.flatMap((margin) => [margin + 1, -1]),
    );
    const examples = createBinaryExamples().map((example) => ({ ...example, label: "ill" }));
    const { sendRequest } = await openModel({ examples, features: FEATURES, contributions });
    const { features } = await sendRequest("featureRanking", { count: 5, order: "blame", search: "color=red" });
    // The errors e1, e3 and e5 are red, and their size contributes 1.5, 0.5 and -0.5 to "well".
    assert.equal(features[0].blame.toFixed(3), (1 / 2.5 + 1 / 1.5 + 1).toFixed(3));
  });

  it("reads Booleans as numbers, and keeps the contribution of a missing value under its column", async () => {
    const { getContributions, sendRequest } = await openModel({
      examples: "label,prediction\na,b\nb,c\n",
      features: ",flag,color\n0,True,\n1,False,red\n",
      contributions: "flag,color\n1,2\n3,4\n",
    });
    assert.deepEqual(await getContributions("0"), { flag: 1, color: 2 });
    assert.deepEqual(await getContributions("1"), { flag: 3, "color=red": 4 });
    assert.equal((await sendRequest("explanation", { row: 0 })).features[1].value, 1);
  });

  it("rejects files that do not match the examples, the features or the labels", async () => {
    const cases: [Files[string], RegExp][] = [
      [encodeArray([7, 2], values), /shape is \(7, 2\), but there are 8 examples/],
      [encodeArray([8, 3], [...values, ...values]), /last column is the bias/],
      [encodeArray([8, 2, 3], [...values, ...values, ...values]), /the labels are/],
      [encodeArray([8, 2], [1]), /truncated/],
      ["size,color\n1,2\n", /1 row for 8 examples/],
      ["id,size\nother,2\n", /shares no id/],
      ["id,size\ne0,2\ne0,3\n", /duplicate id/],
    ];
    for (const [contributions, expectedMessage] of cases) {
      const { getContributions } = await openModel({ features: FEATURES, contributions });
      await assert.rejects(getContributions("e0"), expectedMessage);
    }
  });

  it("watches the contributions file, and refuses one outside the allowed directories", async () => {
    const { paths, directory } = await openModel({ contributions: "size\n1\n" });
    assert.ok(paths.includes(join(directory, "contributions")));

    const root = createTempDirectory({
      "work/e.offdiag.json": { examples: "t", models: { m: { predictions: "t", contributions: "../shap.csv" } } },
      "work/t": createBinaryExamples(),
      "shap.csv": "size\n1\n",
    });
    const { engine } = await tryLoadExperiment({}, [], { allowedDirectories: [join(root, "work")] });
    const { diagnostic } = await engine.load([join(root, "work", "e.offdiag.json")]);
    assert.match(diagnostic?.message ?? "", /outside/);
  });
});
