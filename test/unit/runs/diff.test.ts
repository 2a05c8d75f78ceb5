import assert from "node:assert/strict";
import { openExperiment } from "../support.ts";

async function runDiff(before: string, after: string, name = "m.csv") {
  const snapshot = await (await openExperiment({ [name]: before })).sendRequest("snapshot");
  const { models, test_set } = await (await openExperiment({ [name]: after })).sendRequest("diff", snapshot);
  return { ...models.m, test_set };
}

const formatCsv = (header: string, lines: string[]) => `${[header, ...lines].join("\n")}\n`;

describe("A diff", () => {
  const lines = ["the same text,a,a", "the same text,b,a", "a second text,b,b", "a third text,a,b"];

  it("finds no change in reordered rows with no ids, even where equal texts have different gold", async () => {
    const header = "text,gold,prediction";
    const { fixed, broken, test_set } = await runDiff(formatCsv(header, lines), formatCsv(header, lines.toReversed()));
    assert.deepEqual([fixed, broken, test_set], [[], [], undefined]);
  });

  it("does not pair by a renumbered pandas index", async () => {
    const addIndex = (rows: string[]) =>
      formatCsv(
        ",text,gold,prediction",
        rows.map((line, row) => `${row},${line}`),
      );
    const { fixed, broken, test_set } = await runDiff(
      addIndex(lines),
      addIndex(["a third text,a,a", ...lines.slice(0, 3)]),
    );
    assert.deepEqual([fixed, broken, test_set], [["0"], [], undefined]);
  });

  it("pairs by row where the only other column differs in every run", async () => {
    const format = (seconds: number, prediction: string) =>
      formatCsv("seconds,gold,prediction", [`${seconds},a,a`, `${seconds + 1},b,${prediction}`]);
    assert.deepEqual((await runDiff(format(10, "a"), format(20, "b"))).fixed, ["1"]);
  });

  it("tests the primary metric, even where no whole sentence changes sides", async () => {
    const format = (rightCount: number) =>
      Array.from({ length: 30 }, (_, sentence) =>
        Array.from({ length: 10 }, (_, token) => `w${sentence} B-LOC ${token < rightCount ? "B-LOC" : "O"}\n`).join(""),
      ).join("\n");
    const { p, test, mcnemar_p, metric } = await runDiff(format(2), format(9), "m.conll");
    assert.deepEqual([test, metric, mcnemar_p], ["paired bootstrap", "f1", 1]);
    assert.ok(p < 0.01);
  });
});
