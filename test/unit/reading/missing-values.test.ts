import assert from "node:assert/strict";
import { openExperiment } from "../support.ts";
import { getFirstModelReport } from "./inputs.ts";

describe("a blank line of fastText's output", () => {
  const examples = "__label__a one\n__label__b two\n__label__a three\n__label__b four\n";

  for (const probability of ["", " 0.9"]) {
    it(`is a missing prediction, ${probability ? "with" : "without"} probabilities`, async () => {
      const output = `\n__label__b${probability}\n__label__a${probability}\n\n`;
      const { metrics, missing } = await getFirstModelReport({ "test.txt": examples, "model.txt": output });
      assert.deepEqual([metrics.accuracy, missing], [0.5, 2]);
    });
  }
});

describe("an invalid time", () => {
  it("is missing, and does not overflow into the next day", async () => {
    const times = ["25:99", "24:01", "23:60", "23:59:61", "13:00 am", "23:00-25:00", "24:00", "11:59 pm"];
    const rows = times.map((time) => `2024-01-01 ${time},a,a\n`).join("");
    const { sendRequest } = await openExperiment({ "test.csv": `date,label,prediction\n${rows}` });
    assert.equal(await sendRequest("count", { query: "date >= 2024-01-02" }), 1);
    assert.equal(await sendRequest("count", { query: "date < 2024-01-02" }), 1);
  });
});
