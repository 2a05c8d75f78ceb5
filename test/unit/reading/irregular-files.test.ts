import assert from "node:assert/strict";
import { expectInputError, openExperiment } from "../support.ts";
import { getFirstModelReport } from "./inputs.ts";

describe("a table in parts", () => {
  it("keeps labels as written where JSON mixes numbers with text", async () => {
    const part = ["007", 7, "None"].map((label) => ({ label, prediction: label }));
    const { sendRequest } = await openExperiment({ "t/part-0.jsonl": part, "t/part-1.jsonl": part }, ["t"]);
    const { confusion } = (await sendRequest("report")).models.t;
    assert.deepEqual(confusion, { "007": { "007": 2 }, 7: { 7: 2 }, None: { None: 2 } });
  });
});

describe("a file whose lines end in carriage returns", () => {
  it("may be a bare list of predictions", async () => {
    const model = await getFirstModelReport({ "t.csv": "label\na\nb\nb\nb\n", "m.txt": "a\rb\ra\rb\r" });
    assert.equal(model.metrics.accuracy, 0.75);
  });

  it("has the line at fault quoted", async () => {
    const { line, excerpt } = await expectInputError({ t: "label,prediction\ra,a\rb,b\ra,b,c\rb,a\r" });
    assert.deepEqual([line, excerpt], [4, "a,b,c"]);
  });
});

describe("a file that ends in zero bytes", () => {
  it("is rejected as truncated", async () => {
    const { message } = await expectInputError({ t: `label,prediction\n${"a,b\nb,b\n".repeat(10)}${"\0".repeat(50)}` });
    assert.match(message, /line 22: .*truncated/);
  });
});
