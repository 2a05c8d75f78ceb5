import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { createNotebook } from "./notebook-json.ts";
import { createIndexedWorkspace } from "./workspace.ts";

async function indexNotebook(json: string) {
  const { index, directory } = await createIndexedWorkspace({ "train.ipynb": json });
  const getPositions = (name: string) => index.trace([name])[0].map(({ cell, line }) => [cell, line]);
  return { index, file: join(directory, "train.ipynb"), getPositions };
}

describe("Tracing in notebooks", () => {
  it("counts every cell and every line, and reads only Python", async () => {
    const { getPositions } = await indexNotebook(
      createNotebook([
        { cell_type: "markdown", source: 'feats["in_markdown"] = 1' },
        '%%bash\nfeats["in_bash"] = 1',
        '!echo \\\n  feats["in_shell"] = 1\nfiles = !ls\nlen?\nfeats["after_shell"] = 1',
        '%%time\nif verbose:\n    %pwd\n%time feats["timed"] = 1\nfeats[("size=%d"\n  % size)] = 1',
        { cell_type: "code", source: "", outputs: [{ text: `feats["in_output"] = 1${"x".repeat(600_000)}` }] },
      ]),
    );
    assert.deepEqual(["after_shell", "timed", "size=3"].map(getPositions), [[[2, 5]], [[3, 4]], [[3, 5]]]);
    assert.deepEqual(["in_markdown", "in_bash", "in_shell", "in_output"].flatMap(getPositions), []);
  });

  it("prefers the later of two definitions, but not a later update of a column", async () => {
    const definition = 'def features(w):\n    return {"word=" + w: 1}';
    const { getPositions } = await indexNotebook(
      createNotebook([definition, 'import pandas\ndf["n_words"] = 1', definition, 'df["n_words"] = df["n_words"] + 1']),
    );
    assert.deepEqual(["word=a", "n_words"].map(getPositions), [[[2, 2]], [[1, 2]]]);
  });

  it("traces nothing in an invalid notebook or one in another language", async () => {
    const cells = ['feats["n_words"] = 1'];
    for (const json of [createNotebook(cells, "R"), createNotebook(cells).slice(0, -9), "null", '{"cells": [null]}'])
      assert.deepEqual((await indexNotebook(json)).getPositions("n_words"), []);
  });

  it("searches the workspace if the experiment's directory has only notebooks", async () => {
    const { getLocations } = await createIndexedWorkspace(
      { "results/plots.ipynb": createNotebook(["plot()"]), "features.py": 'feats["n_words"] = 1' },
      (directory) => ({ directory: join(directory, "results"), workspace: [directory] }),
    );
    assert.deepEqual(getLocations("n_words"), ["features.py:1"]);
  });

  it("follows unsaved cells in any order", async () => {
    const { index, file, getPositions } = await indexNotebook(createNotebook([]));
    const orders = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 1 });
    const property = fc.asyncProperty(orders, async (order) => {
      await index.edit(file, createNotebook(order.map((id) => `${"%pwd\r\n".repeat(id)}feats["f_${id}"] = 1`)));
      for (const [cell, id] of order.entries()) {
        assert.deepEqual(getPositions(`f_${id}`), [[cell, id + 1]]);
        assert.equal(index.getText(file, cell)?.split("\n")[id], `feats["f_${id}"] = 1`);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});
