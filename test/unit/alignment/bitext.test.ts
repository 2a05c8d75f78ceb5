import assert from "node:assert/strict";
import { evaluateFiles, expectInputError } from "../support.ts";

const pairs = ["le chat , noir ||| the black cat", "山 \u3000 川 \u3000 ||| hill and river"];
const gold = ["0-0 1-2 3-1", "0-0 2-2 3?1"];
const predicted = "0-0 1-1 3-1\n2-2 3-1\n";

describe("Reading fast_align's lines", () => {
  it("takes a third field for the gold, and U+3000 for a token", async () => {
    const corpus = pairs.map((pair, row) => `${pair} ||| ${gold[row]}\n`).join("");
    const { metrics } = (await evaluateFiles({ "corpus.txt": corpus, "m.align": predicted })).models.m;
    assert.deepEqual([metrics.precision, metrics.recall], [4 / 5, 3 / 5]);
  });

  it("opens pairs that have no gold", async () => {
    const report = await evaluateFiles({ "corpus.txt": pairs.join("\n"), "m.align": predicted });
    assert.deepEqual([report.task, report.examples, report.models.m.metrics.aer], ["alignment", 2, null]);
  });

  it("rejects a separator that has no space after it", async () => {
    const corpus = [...pairs, ...pairs, `${pairs[0]} |||0-0`].join("\n");
    assert.match((await expectInputError({ "corpus.txt": corpus, "m.align": predicted })).message, /line 5: expected/);
  });

  it("names a line that lacks the separator", async () => {
    const corpus = [...pairs, ...pairs, "no target"].join("\n");
    assert.match(
      (await expectInputError({ "corpus.txt": corpus, "m.align": predicted })).message,
      /line 5: expected "source \|\|\| target"/,
    );
  });
});
