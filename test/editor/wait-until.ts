import { setTimeout as sleep } from "node:timers/promises";

/** Retries `check` until it does not throw. After `timeout` milliseconds, rethrows its last error. */
export async function waitUntil<Result>(check: () => Result | Promise<Result>, timeout = 20_000): Promise<Result> {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}
