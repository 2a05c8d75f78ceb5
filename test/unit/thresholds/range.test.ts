import assert from "node:assert/strict";
import { parseThreshold } from "../../../webview/tasks/classification/thresholds/number-input.ts";
import { expectInputError, openExperiment } from "../support.ts";

const createFiles = (name: string, data: string | object, threshold: number) => ({
  [name]: data,
  "e.offdiag.json": { examples: name, models: { m: { predictions: name, thresholds: { b: threshold } } } },
});

describe("A threshold of 80", () => {
  const unitScores: [kind: string, name: string, data: string | object][] = [
    ["probabilities", "m.csv", "gold,prob_a,prob_b\na,1,0\nb,0,1\n"],
    ["one probability", "m.csv", "gold,prob_b\na,0.2\nb,0.9\n"],
    ["confidences", "m.csv", "gold,prediction,score\na,a,0.7\nb,b,0.9\nc,c,0.5\n"],
    [
      "multilabel probabilities",
      "m.jsonl",
      [
        { gold: ["a", "b"], scores: { a: 0.9, b: 0.7 } },
        { gold: ["a"], scores: { a: 0.8, b: 0.1 } },
      ],
    ],
  ];
  for (const [kind, name, data] of unitScores) {
    it(`is rejected in the experiment file for ${kind}, and a threshold of 2 is not`, async () => {
      const { message } = await expectInputError(createFiles(name, data, 80));
      assert.match(message, /for "b" is 80, but its scores lie between 0 and 1\. For 80%, write 0\.8\./);
      await openExperiment(createFiles(name, data, 2));
    });

    it(`is rejected in a view for ${kind}`, async () => {
      const { sendRequest } = await openExperiment(createFiles(name, data, 0.5));
      await assert.rejects(
        sendRequest("summaryMetrics", undefined, { thresholds: { m: { b: 80 } } }),
        /For 80%, write 0\.8\./,
      );
    });
  }

  it("is accepted for other scores", async () => {
    const { sendRequest } = await openExperiment(
      createFiles("m.csv", "gold,score_a,score_b\na,95,3\nb,-4,90\nb,1,70\n", 80),
    );
    assert.equal((await sendRequest("summaryMetrics")).errors, 1);
  });

  it("is invalid when typed for scores between 0 and 1", () => {
    const parsed = ["80", "-0.1", "80%", "0,8", "1", ""].map((text) => parseThreshold(text, true));
    assert.deepEqual(parsed, [NaN, NaN, 0.8, 0.8, 1, undefined]);
    assert.equal(parseThreshold("80", false), 80);
  });
});
