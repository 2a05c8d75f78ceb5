// In version-1, Offdiag 0.2.0 recorded three runs of each data file, with 8, 5 and 2 of its 12 examples wrong.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeChange } from "../../../src/core/metrics/baseline-change.ts";
import { createTempDirectory, openExperiment, writeFiles } from "../support.ts";

async function openVersion1(name: string, file: string) {
  const storage = createTempDirectory({});
  cpSync(join(import.meta.dirname, "version-1", name), storage, { recursive: true });
  const text = readFileSync(join(storage, file), "utf8");
  return { ...(await openExperiment({ [file]: text }, undefined, { storage })), storage, text };
}

function reverseRows(text: string) {
  const [header, ...lines] = text.trimEnd().split("\n");
  return `${[header, ...lines.reverse()].join("\n")}\n`;
}

describe("Run history of format 1", () => {
  for (const [name, file, expected, reorder] of [
    ["with-ids", "m.csv", /^accuracy 83\.3 ▲50\.0 · 6 fixed · 0 broken · p = 0\.031$/, reverseRows],
    ["without-ids", "m.csv", /^accuracy 83\.3 ▲25\.0 · 3 fixed · 0 broken · p = 0\.25, within noise$/, reverseRows],
    [
      "spans",
      "m.conll",
      /^F1 83\.3 ▲25\.0 · 3 fixed · 0 broken( · p.*)?$/,
      (text: string) => `${text.trimEnd().split("\n\n").reverse().join("\n\n")}\n`,
    ],
  ] as const) {
    it(`keeps its runs, its pin and its comparison, also after a reordering: ${name}`, async () => {
      const { sendRequest, directory, reload, storage, text } = await openVersion1(name, file);
      const assertIntact = async () => {
        assert.match(describeChange(await sendRequest("runChange")), expected);
        const { runs, pinned } = await sendRequest("runHistory");
        assert.deepEqual(
          runs.map(({ commit }: any) => commit),
          ["abc0008", "abc0005", "abc0002"],
        );
        assert.equal(pinned, name === "with-ids");
      };
      await assertIntact();
      await sendRequest("recordRun", {});
      await assertIntact();
      assert.equal(readdirSync(join(storage, "runs")).filter((each) => each.endsWith(".gz")).length, 3);

      writeFiles(directory, { [file]: reorder(text) });
      await reload();
      await sendRequest("recordRun", {});
      await assertIntact();
    });
  }
});
