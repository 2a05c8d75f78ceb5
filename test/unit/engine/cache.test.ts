import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import * as fc from "fast-check";
import { Cache } from "../../../src/engine/cache.ts";
import { openExperiment } from "../support.ts";

function createWaiter() {
  const controller = new AbortController();
  const messages: string[] = [];
  return {
    signal: controller.signal,
    progress: ({ message }) => void messages.push(message),
    abort: () => controller.abort(),
    messages,
  };
}

describe("the engine's cache", () => {
  it("aborts a computation only when every waiter has, and runs it once", async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.boolean(), { minLength: 1, maxLength: 5 }), async (abortFlags) => {
        const [cache, table] = [new Cache(), {}];
        let runCount = 0;
        const computeValue = async ({ signal, progress }) => {
          runCount++;
          progress({ message: "started" });
          await setImmediate();
          signal.throwIfAborted();
          return 7;
        };
        const waiters = abortFlags.map(createWaiter);
        const promises = waiters.map((waiter) => cache.getOrCompute(table, "key", computeValue, waiter));
        for (const [index, waiter] of waiters.entries()) if (abortFlags[index]) waiter.abort();
        const results = await Promise.allSettled(promises);
        assert.deepEqual(
          results.map(({ status }) => status === "rejected"),
          abortFlags,
        );
        for (const { messages } of waiters) assert.deepEqual(messages, ["started"]);
        assert.equal(runCount, 1);
        assert.equal(await cache.getOrCompute(table, "key", computeValue), 7);
        assert.equal(runCount, abortFlags.includes(false) ? 1 : 2);
      }),
      { seed: 1 },
    );
  });

  it("restarts a computation that followed one request's own signal", async () => {
    const [cache, table] = [new Cache(), {}];
    const waiters = [createWaiter(), createWaiter()];
    const [first, second] = waiters.map((waiter, index) =>
      cache.getOrCompute(table, "key", () => setImmediate(index, { signal: waiter.signal }), waiter),
    );
    waiters[0].abort();
    await assert.rejects(first, { name: "AbortError" });
    assert.equal(await second, 1);
  });

  it("bounds a table, and clears only the volatile ones", () => {
    const [cache, bounded, volatile] = [new Cache(), { maxSize: 2 }, { isVolatile: true }];
    for (let key = 0; key < 5; key++) cache.getOrCompute(bounded, key, () => "old");
    cache.getOrCompute(volatile, 4, () => "old");
    cache.clearVolatile();
    const readValue = (table, key) => cache.getOrCompute(table, key, () => "new");
    assert.deepEqual([readValue(bounded, 4), readValue(bounded, 0), readValue(volatile, 4)], ["old", "new", "new"]);
  });

  for (const otherQuery of ["length > 5", "length >= 6"]) {
    it(`completes ${otherQuery} when a request for length > 5 is cancelled`, async () => {
      const { engine } = await openExperiment({ "m.csv": "text,gold,prediction\nshort,a,a\na longer text,b,a\n" });
      const waiter = createWaiter();
      const cancelled = engine.sendRequest("count", {}, { query: "length > 5" }, waiter).catch(() => undefined);
      const other = engine.sendRequest("count", {}, { query: otherQuery });
      await setImmediate();
      waiter.abort();
      assert.equal(await other, 1);
      await cancelled;
    });
  }
});
