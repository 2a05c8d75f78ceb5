import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { DataCache } from "../../../src/data/data-cache.ts";
import { findRows, getIdentities, hashTexts, matchRows } from "../../../src/data/identity.ts";
import { packTexts } from "../../../src/data/tables/text-store.ts";
import type { Examples } from "../../../src/data/types.ts";
import { loadExperiment } from "../../../src/engine/load-experiment.ts";
import { resolveTask } from "../../../src/tasks/registry.ts";
import { createTempDirectory, type Files } from "../support.ts";

const dataCache = new DataCache();
after(() => dataCache.close());

async function readExamples(files: Files): Promise<Examples> {
  const directory = createTempDirectory(files);
  const names = Object.keys(files);
  const experimentFile = names.find((name) => name.endsWith(".offdiag.json"));
  const paths = (experimentFile ? [experimentFile] : names).map((name) => join(directory, name));
  const reader = dataCache.createReader(await loadExperiment(paths));
  const [, task] = await resolveTask(reader);
  return (await task.read(reader)).examples;
}

const listIdentities = (examples: Examples) => getIdentities(examples, [...Array(examples.count).keys()]);

/** The row in `after` of each example of `before`. */
async function traceRows(before: Files, after: Files) {
  return [...(await findRows(await readExamples(after), await listIdentities(await readExamples(before))))];
}

describe("An example's identity", () => {
  it("has the same hash in every release", async () => {
    const withText = await readExamples({ "a.csv": "text,gold,prediction\ncafé au lait,a,a\nno,b,a\nno,b,b\n" });
    const withoutText = await readExamples({ "a.csv": "age,city,gold,prediction\n31.5,Oslo,a,a\n4,Oslo,b,a\n" });
    assert.deepEqual(
      [...(await listIdentities(withText)), ...(await listIdentities(withoutText))].map(({ inputs }) => inputs),
      ["a0421b40fa48b903", "3caf0d0ffb4053fc", "3caf0d0ffb4053fc-2", "401c6831cfff6bd5", "a1321ce732e2a545"],
    );
  });

  it("follows the text through reordering, relabelling and another file format", async () => {
    const rows = await traceRows(
      { "a.csv": 'text,gold,prediction\r\n"two\r\nlines",a,a\r\nsame,b,a\r\nsame,b,b\r\ngone,a,a\r\n' },
      { "a.jsonl": ["new", "same", "two\nlines ", "same"].map((text) => ({ text, gold: "b", prediction: "b" })) },
    );
    assert.deepEqual(rows, [2, 1, 3, -1]);
  });

  it("follows the input columns where there is no text, and ignores a run's outputs", async () => {
    const rows = await traceRows(
      {
        "a.csv":
          "age,member,loss,gold,prediction\n1.0,True,0.1,a,a\n2.5,False,0.2,b,a\n1.0,False,0.3,b,b\n7,True,0.3,b,b\n",
      },
      {
        "a.jsonl": [
          { member: false, age: 1, loss: 5, gold: "b", prediction: "a" },
          { member: true, age: 1, loss: 6, gold: "a", prediction: "b" },
          { member: false, age: 2.5, loss: 7, gold: "b", prediction: "b" },
          { member: true, age: 8, loss: 7, gold: "b", prediction: "b" },
        ],
      },
    );
    assert.deepEqual(rows, [1, 2, 0, -1]);
  });

  it("is the id where there is one, whatever happens to the text", async () => {
    const rows = await traceRows(
      { "a.csv": "id,text,gold,prediction\nx,one,a,a\ny,two,b,a\n" },
      { "a.csv": "id,text,gold,prediction\nz,two,b,a\nx,edited,a,a\n" },
    );
    assert.deepEqual(rows, [1, -1]);
  });

  it("is not an index that only numbers the rows", async () => {
    const before = { "a.csv": ",text,gold,prediction\n0,one,a,a\n1,two,b,a\n2,three,b,b\n" };
    const renumbered = { "a.csv": ",text,gold,prediction\n0,three,b,b\n1,one,a,a\n2,two,b,a\n" };
    const shuffled = { "a.csv": ",text,gold,prediction\n2,three,b,b\n0,one,a,a\n1,two,b,a\n" };
    assert.deepEqual(await traceRows(before, renumbered), [1, 2, 0]);
    assert.deepEqual(await traceRows(before, shuffled), [1, 2, 0]);
    assert.deepEqual(await traceRows(shuffled, before), [2, 0, 1]);
  });

  it("survives selecting the id column later", async () => {
    const rows = await traceRows(
      { "a.csv": "serial,age,gold,prediction\n17,3,a,a\n12,3,b,a\n" },
      {
        "a.offdiag.json": { examples: "a.csv", columns: { id: "serial" } },
        "a.csv": "serial,age,gold,prediction\n12,3,b,a\n17,3,a,a\n",
      },
    );
    assert.deepEqual(rows, [1, 0]);
  });

  it("matches the nth occurrence of a value with its nth occurrence", async () => {
    const texts = fc.array(fc.constantFrom("", "a", "b", "c", "long enough"));
    await fc.assert(
      fc.property(texts, texts, (before, after) => {
        const expected = after.map((text, row) => {
          const occurrence = after.slice(0, row).filter((other) => other === text).length;
          return [...before.keys()].filter((index) => before[index] === text)[occurrence] ?? -1;
        });
        assert.deepEqual([...matchRows(hashTexts(packTexts(before)), hashTexts(packTexts(after)))], expected);
      }),
      { seed: 1 },
    );
  });
});
