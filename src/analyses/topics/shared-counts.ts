/** Shared memory through which two threads, each sampling half of the documents, exchange their count changes. */
export interface SharedCounts {
  /** By side, how many rounds it has posted. */
  rounds: Int32Array;
  /** By side, then by the round's parity: a side may post its next before the other has read its last. */
  changes: Int32Array[][];
}

export function createSharedCounts(cellCount: number): SharedCounts {
  const createSharedArray = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * length));
  return {
    rounds: createSharedArray(2),
    changes: [0, 1].map(() => [createSharedArray(cellCount), createSharedArray(cellCount)]),
  };
}

/**
 * A function that adds to `counts` what the other side has changed since the last call, once that side has called too
 * (approximate distributed LDA, Newman and others 2009). The result does not depend on which is quicker.
 */
export function createCountMerger({ rounds, changes }: SharedCounts, side: number, counts: Int32Array): () => void {
  const mergedCounts = new Int32Array(counts.length);
  return () => {
    const round = rounds[side];
    const [localChanges, remoteChanges] = [changes[side][round % 2], changes[1 - side][round % 2]];
    for (let cell = 0; cell < counts.length; cell++) localChanges[cell] = counts[cell] - mergedCounts[cell];
    Atomics.store(rounds, side, round + 1);
    Atomics.notify(rounds, side);
    // The other side's notification for the previous round may arrive late and cause a spurious wakeup.
    while (Atomics.load(rounds, 1 - side) === round) Atomics.wait(rounds, 1 - side, round);
    for (let cell = 0; cell < counts.length; cell++) counts[cell] += remoteChanges[cell];
    mergedCounts.set(counts);
  };
}
