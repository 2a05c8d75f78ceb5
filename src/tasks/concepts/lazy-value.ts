import { setImmediate } from "node:timers/promises";

const TIME_SLICE_MS = 15;

/** A computation that yields after each example. */
export type IncrementalComputation<Value> = Generator<void, Value>;

/** A value that is computed once: on the first call, or in advance by `prepare`. */
export interface LazyValue<Value> {
  (): Value;
  /** Computes in time slices, so other requests are served. The ontology cannot be transferred to a worker thread. */
  prepare(): Promise<void>;
}

export function createLazyValue<Value>(steps: IncrementalComputation<Value>): LazyValue<Value> {
  let lastResult: IteratorResult<void, Value> | undefined;
  const getValue = (): Value => {
    while (!lastResult?.done) lastResult = steps.next();
    return lastResult.value;
  };
  const prepare = async (): Promise<void> => {
    while (!lastResult?.done) {
      const deadline = performance.now() + TIME_SLICE_MS;
      while (!lastResult?.done && performance.now() < deadline) lastResult = steps.next();
      await setImmediate();
    }
  };
  return Object.assign(getValue, { prepare });
}
