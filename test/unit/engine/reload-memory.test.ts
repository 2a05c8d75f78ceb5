import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { openExperiment, writeFiles } from "../support.ts";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

const createFiles = (version: number) => ({ "m.csv": `id,text,gold,prediction\n1,version ${version},a,a\n2,x,b,a\n` });

describe("A reload", () => {
  it("releases the earlier datasets and tables", async () => {
    const { sendRequest, directory, reload } = await openExperiment(createFiles(0));
    // The dataset owns `roles`, and the table owns `columns`, so a leak of either keeps these alive.
    const loadVersion = async (version: number) => {
      writeFiles(directory, createFiles(version));
      const { roles } = (await reload()).summary;
      await sendRequest("examples", { start: 0, count: 10 });
      return [new WeakRef(roles), new WeakRef(roles.examples.columns)];
    };
    const references: WeakRef<object>[][] = [];
    for (let version = 1; version <= 20; version++) references.push(await loadVersion(version));
    // A weak reference holds its target until the current job ends.
    await setImmediate();
    collectGarbage();
    const isRetained = (reference: WeakRef<object>) => reference.deref() !== undefined;
    assert.deepEqual(references.at(-1).map(isRetained), [true, true]);
    assert.deepEqual(references.slice(0, -2).flat().filter(isRetained), []);
  });
});
