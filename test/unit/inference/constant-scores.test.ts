import assert from "node:assert/strict";
import { evaluateFiles } from "../support.ts";

describe("A confidence that is constant in the first rows", () => {
  it("is still the model's score, as in a file sorted by confidence", async () => {
    const rows = Array.from({ length: 3000 }, (_, row) => `${"abc"[row % 3]},${"abc"[row % 3]},0.99\n`);
    const { roles } = await evaluateFiles({ "m.csv": `gold,prediction,score\n${rows.join("")}a,b,0.6\n` });
    assert.deepEqual(roles.models.m.scores, ["score"]);
  });
});
