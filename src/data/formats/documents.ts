import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { TextDecoder } from "node:util";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../../core/errors.ts";
import { detectBinaryKind } from "../../core/text/binary-detection.ts";
import type { Listing } from "../files/paths.ts";
import { limits } from "../limits.ts";
import { formatCountWithNoun } from "../message-format.ts";
import { MemoryColumn } from "../tables/memory-column.ts";
import type { TableParts } from "../tables/table.ts";

/** Reads a directory with one row per document. If it has a subdirectory per label, top-level files are ignored. */
export function readDocuments({ directory, files }: Listing, name: string, encoding: string | undefined): TableParts {
  const labelled = files.filter((file) => file.includes("/"));
  const ids = labelled.length > 0 ? labelled : files;
  const defaultDecoder = new TextDecoder(encoding);
  const undecodable: string[] = [];
  // Small files are read several times faster in turn than through the thread pool.
  const texts = ids.map((id) => {
    const bytes = readDocument(join(directory, id), `${name}/${id}`);
    const markedEncoding = getBOMEncoding(bytes);
    const decoder = markedEncoding ? new TextDecoder(markedEncoding) : defaultDecoder;
    if (encoding || decoder.encoding !== "utf-8") return decoder.decode(bytes, { stream: true }) + decoder.decode();
    const text = decoder.decode(bytes);
    // A binary file, such as an image among the noise, is shown as one and has no encoding to correct.
    if (!isUtf8(bytes) && !detectBinaryKind(text)) undecodable.push(id);
    return text;
  });
  const columns = Object.entries({
    id: ids,
    text: texts,
    ...(labelled.length > 0 && { label: ids.map((id) => id.slice(0, id.indexOf("/"))) }),
  });
  const message = `${name}: bytes that are not UTF-8 were replaced in ${formatCountWithNoun(undecodable.length, "file")}, such as ${undecodable[0]}.`;
  return {
    file: directory,
    name,
    rowCount: ids.length,
    columns: columns.map(([column, values]) => [column, new MemoryColumn(values)]),
    getOrigin: async (row) => ({ file: { path: join(directory, ids[row]), name: `${name}/${ids[row]}` } }),
    warnings: undecodable.length > 0 ? [{ message, file: join(directory, undecodable[0]) }] : [],
  };
}

function readDocument(file: string, name: string): Buffer {
  try {
    const bytes = readFileSync(file);
    if (bytes.length <= limits.rowLength) return bytes;
  } catch (error) {
    throw new InputError(`${name}: it cannot be read (${(error as Error).message}).`, { file });
  }
  throw new InputError(
    `${name}: it is longer than the limit of ${formatCountWithNoun(limits.rowLength, "character")}.`,
    { file },
  );
}
