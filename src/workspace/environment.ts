// The dependencies of the watch loop. The extension and the tests each implement them.

export interface Disposable {
  dispose(): unknown;
}

export interface Clock {
  /** Milliseconds since the epoch, comparable with the modification times of files. */
  now(): number;
  setTimeout(callback: () => void, delayMs: number): Disposable;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  setTimeout(callback, delayMs) {
    const timer = setTimeout(callback, delayMs);
    return { dispose: () => clearTimeout(timer) };
  },
};

export function waitForDelay(clock: Clock, delayMs: number): Promise<void> {
  return new Promise((resolve) => clock.setTimeout(resolve, delayMs));
}

export interface WatchEnvironment {
  clock: Clock;
  /** Calls `listener` with each path that is created, changed or deleted in `directory`. Events may be lost. */
  watchDirectory(directory: string, isRecursive: boolean, listener: (path: string) => void): Disposable;
}
