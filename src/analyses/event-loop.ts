import { setImmediate } from "node:timers/promises";

/** Yields to the event loop, and throws if `caller.signal` is aborted. Omit `caller` for work shared between requests. */
export async function yieldToEventLoop(caller?: { signal: AbortSignal }): Promise<void> {
  await setImmediate();
  caller?.signal.throwIfAborted();
}
