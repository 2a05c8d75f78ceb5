import assert from "node:assert/strict";
import { findMention } from "../../../src/extension/code/mentions.ts";

const labels = ["LOC", "time", "very good", "good", "1"];

describe("A label's name in a line", () => {
  const cases: [line: string, isCode: boolean, found: string | undefined][] = [
    ['if label == "L|OC":', true, "LOC"],
    ["return Label.|LOC", true, "LOC"],
    ["AL|LOC = 2", true, undefined],
    ["lo|c = 2", true, undefined],
    ["start = ti|me.time()", true, undefined],
    ["Answer ti|me or good.", true, "time"],
    ["- Very Go|od: the best", false, "very good"],
    ["n = |1", true, undefined],
    ["names['|1']", true, "1"],
  ];
  for (const [line, isCode, found] of cases) {
    it(`is ${found ?? "none"} at ${line}`, () => {
      assert.equal(findMention(line.replace("|", ""), line.indexOf("|"), labels, isCode)?.label, found);
    });
  }
});
