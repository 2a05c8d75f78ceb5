import assert from "node:assert/strict";
import { join } from "node:path";
import { ensurePython } from "../../scripts/support/conda.ts";
import { cliPath, projectRoot } from "../../scripts/support/paths.ts";
import { type Command, captureOutput, createNodeCommand } from "../../scripts/support/shell.ts";

export interface Timing {
  seconds: number;
  /** Peak resident memory. */
  megabytes: number;
  stdout: string;
}

export interface TimingOptions {
  runs?: number;
  cwd?: string;
}

/** Times a process from start to exit. Returns the minimum time and the maximum peak memory over `runs` runs. */
function timeCommand(command: Command, { runs = 3, cwd = projectRoot }: TimingOptions = {}): Timing {
  const measure: Command = [ensurePython(), join(import.meta.dirname, "measure.py"), ...command];
  const timings = Array.from({ length: runs }, (): Timing => JSON.parse(captureOutput(measure, { cwd })));
  return {
    seconds: Math.min(...timings.map(({ seconds }) => seconds)),
    megabytes: Math.max(...timings.map(({ megabytes }) => megabytes)),
    stdout: timings[0].stdout,
  };
}

export function timeOffdiag(args: string[], options?: TimingOptions): Timing {
  return timeCommand(createNodeCommand(cliPath, ...args), options);
}

/** Times a script in bench/peers, first installing any further conda-forge `packages` that it needs. */
export function timePeer(
  script: string,
  args: string[],
  options: TimingOptions & { packages?: string[] } = {},
): Timing {
  return timeCommand([ensurePython(options.packages), join(projectRoot, "bench", "peers", script), ...args], {
    runs: 2,
    ...options,
  });
}

/** The best time of a few calls in this process, in milliseconds. */
export async function timeCall(call: () => unknown, runs = 3): Promise<number> {
  let minTime = Number.POSITIVE_INFINITY;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await call();
    minTime = Math.min(minTime, performance.now() - start);
  }
  return minTime;
}

/** Asserts that every value in `expected` is also in `actual`, with numbers equal within the relative `tolerance`. */
export function assertSameNumbers(actual: any, expected: any, tolerance = 1e-9, path = "result"): void {
  if (typeof expected === "number") {
    const isClose =
      typeof actual === "number" && Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected));
    assert.ok(isClose, `${path} is ${actual}, but the peer has ${expected}`);
  } else if (expected !== null && typeof expected === "object") {
    for (const key of Object.keys(expected))
      assertSameNumbers(actual?.[key], expected[key], tolerance, `${path}.${key}`);
  } else {
    assert.equal(actual, expected, path);
  }
}
