import type { Stats } from "node:fs";

/** Changes when the file is written or replaced. `stats` is undefined for a missing file. */
export function getFileFingerprint(stats: Stats | undefined): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "missing";
}
