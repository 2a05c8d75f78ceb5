import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { DataFile } from "../files/data-file.ts";
import { escapeGlobPath } from "../tables/database.ts";

/** Calls `callback` with a path that DuckDB can read: the file's own, or that of a temporary decompressed UTF-8 copy. */
export async function runWithDecompressedCopy<Value>(
  file: DataFile,
  callback: (path: string) => Promise<Value>,
): Promise<Value> {
  const isUtf8 = (await file.getEncoding()) === "utf-8";
  if (isUtf8 && !file.compression) return callback(escapeGlobPath(file.path));
  const directory = await mkdtemp(join(tmpdir(), "offdiag-"));
  try {
    const copy = join(directory, "copy");
    await pipeline(isUtf8 ? file.chunks() : file.stream(), createWriteStream(copy));
    return await callback(escapeGlobPath(copy));
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}
