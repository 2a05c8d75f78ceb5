import assert from "node:assert/strict";
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { createCountMerger, createSharedCounts } from "../../../src/analyses/topics/shared-counts.ts";

/** Wakes the first thread before any data is posted, as a delayed notification does, and only then posts its changes. */
const workerSource = `
  const { rounds, changes } = require("node:worker_threads").workerData;
  while (Atomics.notify(rounds, 1) === 0);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
  changes[1][0].set([10, 20]);
  Atomics.store(rounds, 1, 1);
  Atomics.notify(rounds, 1);`;

describe("Two threads that share a fit", () => {
  it("wait for each other's changes, even when woken too soon", async () => {
    const exchange = createSharedCounts(2);
    const worker = new Worker(workerSource, { eval: true, workerData: exchange, execArgv: [] });
    await once(worker, "online");
    const counts = Int32Array.of(1, 2);
    createCountMerger(exchange, 0, counts)();
    assert.deepEqual([...counts], [11, 22]);
  });
});
