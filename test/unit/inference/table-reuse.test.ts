import assert from "node:assert/strict";
import { Cache } from "../../../src/data/files/cache.ts";
import { selectTableKey } from "../../../src/data/tables/reuse.ts";

describe("reuse of a parsed table", () => {
  const samples = { Verdict: ["ham", "spam"], Ticket: ["1", "2"], version: ["2.1", "2.125"] };
  const table = { columns: Object.keys(samples), sample: (column: keyof typeof samples) => samples[column] };
  const isReused = async (parsedWith: string[], namedColumns: string[]) => {
    const cache = new Cache();
    const key = await selectTableKey(cache, "table", parsedWith);
    await cache.get({}, key, async () => table);
    return (await selectTableKey(cache, "table", namedColumns)) === key;
  };

  it("applies when more of its columns of text or whole numbers are named", async () => {
    assert.equal(await isReused(["ticket"], ["ticket", "verdict"]), true);
  });

  it("does not apply if a name could change the parse", async () => {
    assert.equal(await isReused([], ["version"]), false);
    assert.equal(await isReused([], ["other_header"]), false);
    assert.equal(await isReused(["verdict"], []), false);
  });
});
