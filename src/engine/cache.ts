import QuickLRU from "quick-lru";
import type { Progress } from "../analyses/progress.ts";
import { type CacheTable, getOrInsertComputed } from "../core/collections/memoization.ts";
import { isAbortError } from "../core/errors.ts";

/** A request that waits for a value; or, as a computation sees them, all the requests that wait for it. */
export interface Waiter {
  signal: AbortSignal;
  progress(progress: Progress): void;
}

interface Entry {
  value: unknown;
  /** Present while `value` is an unsettled promise. */
  pending?: PendingComputation;
}

class PendingComputation implements Waiter {
  private readonly controller = new AbortController();
  private readonly waiters = new Set<{ waiter?: Waiter }>();
  private lastProgress?: Progress;
  readonly signal = this.controller.signal;

  readonly progress = (progress: Progress): void => {
    this.lastProgress = progress;
    for (const { waiter } of this.waiters) waiter?.progress(progress);
  };

  /** Counts `waiter` until it aborts or the returned function is called. An undefined `waiter` never aborts. */
  addWaiter(waiter: Waiter | undefined): () => void {
    const reference = { waiter };
    const onAbort = (): void => {
      this.waiters.delete(reference);
      if (this.waiters.size === 0) this.controller.abort();
    };
    this.waiters.add(reference);
    if (this.lastProgress) waiter?.progress(this.lastProgress);
    if (waiter?.signal.aborted) onAbort();
    else waiter?.signal.addEventListener("abort", onAbort, { once: true });
    return () => waiter?.signal.removeEventListener("abort", onAbort);
  }
}

/** A cancelled request stops here, even if the computation was finished for other waiters. */
async function rejectIfAborted(promise: Promise<unknown>, waiter: Waiter | undefined): Promise<unknown> {
  const value = await promise;
  waiter?.signal.throwIfAborted();
  return value;
}

/** Values that requests share. A rejected promise is never cached, and no request fails because another was cancelled. */
export class Cache {
  private readonly tables = new Map<CacheTable<never, unknown>, Map<string, Entry>>();

  /**
   * Returns the cached value, or else that of `compute`, whose `signal` aborts once every waiter's has. A computation
   * that finishes despite the abort is cached; one that is aborted is restarted by any request that still waits for it.
   */
  getOrCompute<Key, Value>(
    table: CacheTable<Key, Value>,
    key: NoInfer<Key>,
    compute: (waiters: Waiter) => NoInfer<Value>,
    waiter?: Waiter,
  ): Value {
    const entries = this.getEntries(table);
    const serializedKey = JSON.stringify(key);
    const cached = entries.get(serializedKey);
    if (cached && !cached.pending) return cached.value as Value;
    if (cached?.pending) {
      const promise = (cached.value as Promise<unknown>).finally(cached.pending.addWaiter(waiter));
      return rejectIfAborted(promise, waiter).catch((error: unknown) => {
        if (!isAbortError(error) || waiter?.signal.aborted) throw error;
        return this.getOrCompute(table, key, compute, waiter);
      }) as Value;
    }

    const pending = new PendingComputation();
    const removeListener = pending.addWaiter(waiter);
    const entry: Entry = { value: undefined };
    try {
      entry.value = compute(pending);
      if (entry.value instanceof Promise) entry.pending = pending;
    } finally {
      if (!entry.pending) removeListener();
    }
    entries.set(serializedKey, entry);
    if (entry.value instanceof Promise) {
      const onRejected = (): void => void (entries.get(serializedKey) === entry && entries.delete(serializedKey));
      entry.value.then(() => (entry.pending = undefined), onRejected).finally(removeListener);
      return rejectIfAborted(entry.value, waiter) as Value;
    }
    return entry.value as Value;
  }

  delete<Key>(table: CacheTable<Key, unknown>, key: NoInfer<Key>): void {
    this.tables.get(table)?.delete(JSON.stringify(key));
  }

  /** Empties the tables that are marked `isVolatile`. */
  clearVolatile(): void {
    for (const table of this.tables.keys()) if (table.isVolatile) this.tables.delete(table);
  }

  private getEntries(table: CacheTable<never, unknown>): Map<string, Entry> {
    const { maxSize } = table;
    return getOrInsertComputed(this.tables, table, () =>
      maxSize === undefined ? new Map() : new QuickLRU({ maxSize }),
    );
  }
}
