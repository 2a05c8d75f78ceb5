import assert from "node:assert/strict";
import { toBlameJson } from "../../../src/engine/json.ts";
import { createBlameFiles } from "../blame/experiment.ts";
import { createNotebook } from "../sources/notebook-json.ts";
import { openExperiment } from "../support.ts";
import { assertSnapshot, listKeyPaths } from "./key-snapshot.ts";

describe("The source locations of offdiag blame", () => {
  it("count a notebook's cells from 1, and mark candidates", async () => {
    const rows = [
      { gold: "a", prediction: "a", features: { n_words: 1, n_chars: 1 } },
      { gold: "b", prediction: "a", features: { has_digit: 1 } },
    ];
    const { sendRequest } = await openExperiment({
      ...createBlameFiles("", rows),
      "train.ipynb": createNotebook(['feats["n_words"] = 1', 'feats["has_digit"] = 1', 'row["n_chars"]']),
    });
    const json = JSON.parse(JSON.stringify(toBlameJson(await sendRequest("blame", {}))));
    const file = "train.ipynb";
    assert.deepEqual(json.features, {
      n_words: { file, cell: 1, line: 1 },
      has_digit: { file, cell: 2, line: 1 },
      n_chars: { file, cell: 3, line: 1, candidate: true },
    });
    assert.deepEqual(
      json.lines.map(({ cell, errors, candidate }: Record<string, unknown>) => [cell, errors, candidate]),
      [
        [1, 0, undefined],
        [2, 1, undefined],
        [3, 0, true],
      ],
    );
    const { total } = await sendRequest("featureRanking", { count: 5, line: "train.ipynb:cell 2:1" });
    assert.equal(total, 1);
    assertSnapshot("notebook-locations", { "offdiag blame, with a notebook": listKeyPaths(json) });
  });
});
