import assert from "node:assert/strict";
import { scanConll } from "../../../src/data/formats/conll.ts";

function collectEvents(text: string) {
  const seen: unknown[] = [];
  scanConll(text, {
    token: (line) => seen.push([line.number, ...Array.from({ length: line.width }, (_, index) => line.cell(index))]),
    endSentence: () => seen.push("end"),
    comment: (line) => line.text().includes("="),
  });
  return seen;
}

describe("CoNLL lines", () => {
  it("cuts at tabs where a line has them, and otherwise at runs of spaces", () => {
    assert.deepEqual(collectEvents("  a   b c \r\nNew York\t\t x \t\r\n"), [
      [1, "a", "b", "c"],
      [2, "New York", "", "x"],
      "end",
    ]);
  });

  it("ends each sentence once, and lets the visitor distinguish comments from tokens", () => {
    assert.deepEqual(collectEvents("\n# id = 1\n# O\n \t\n\nb O"), [[3, "#", "O"], "end", [6, "b", "O"], "end"]);
  });
});
