import type { Reader } from "../types.ts";

/**
 * Whether a predictions file with no ids and only `count` of `expectedCount` rows or sentences is read as still being
 * written. If so, the warning that marks it as partial is added.
 */
export function acceptPartialFile(
  reader: Reader,
  { name, path }: { name: string; path: string },
  count: number,
  expectedCount: number,
): boolean {
  if (count >= expectedCount || !reader.experiment.allowsPartialFiles) return false;
  reader.warn({
    message: `${name} has ${count} of ${expectedCount} predictions and no ids. It is read as still being written, and paired in order with the first examples.`,
    file: path,
    isPartialFile: true,
  });
  return true;
}

/** For each example its own index, or -1 from `count` on. */
export function pairFirstRows(count: number, exampleCount: number): Int32Array {
  return new Int32Array(exampleCount).map((_, row) => (row < count ? row : -1));
}
