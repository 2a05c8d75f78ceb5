import { mock } from "node:test";

/** Sets `Date` ahead by `offsetMs` until it is disposed. A file that was written just now is never cached. */
export function advanceClock(offsetMs: number): Disposable {
  mock.timers.enable({ apis: ["Date"], now: Date.now() + offsetMs });
  return mock.timers;
}
