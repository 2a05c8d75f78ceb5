import QuickLRU from "quick-lru";

interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** Returns the value for `key`, and computes and stores it first if it is absent. */
export function getOrInsertComputed<Key, Value>(store: Store<Key, Value>, key: Key, compute: () => Value): Value {
  let value = store.get(key);
  if (value === undefined) {
    value = compute();
    store.set(key, value);
  }
  return value;
}

/** Returns a function that calls `compute` on its first call and caches the result. */
export function createLazy<Value>(compute: () => Value): () => Value {
  let cached: { value: Value } | undefined;
  return () => {
    cached ??= { value: compute() };
    return cached.value;
  };
}

/** Retains the `maxSize` most recently used entries, and fewer than 2 × `maxSize` entries in total. */
export class LruCache<Key, Value> extends QuickLRU<Key, Value> {
  constructor(maxSize: number) {
    super({ maxSize });
  }
}

/** Identifies a table of the engine's cache, and types it. Keys are compared as JSON. */
export interface CacheTable<Key, Value> {
  /** As for `LruCache`. Without it, entries stay until the next load. */
  maxSize?: number;
  /** The values may depend on notes, runs or source code, and are dropped when those change. */
  isVolatile?: boolean;
  /** Never set: it only carries the types. */
  types?(key: Key): Value;
}
