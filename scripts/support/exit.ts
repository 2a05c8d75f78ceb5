import { constants } from "node:os";

const cleanups: (() => void)[] = [];

/** Runs `cleanup` on exit or a signal. The order is last in, first out, so a server stops before its files are removed. */
export function registerCleanup(cleanup: () => void): void {
  if (cleanups.unshift(cleanup) > 1) return;
  process.on("exit", () => {
    for (const callback of cleanups) callback();
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
}
