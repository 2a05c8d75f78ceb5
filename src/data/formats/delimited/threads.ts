import { availableParallelism } from "node:os";
import { DataFile } from "../../files/data-file.ts";
import type { JobRunner } from "../../job-runner.ts";
import { type ParsedChunk, parseChunk } from "./chunk-parser.ts";
import { CsvParseError, NEWLINE, skipBlanks } from "./fields.ts";
import type { Layout } from "./layout.ts";
import { RecordScanner } from "./records.ts";

/** A smaller chunk is parsed in less time than a thread needs to start and warm up. */
const MIN_CHUNK_BYTES = 24_000_000;
const MAX_THREADS = 8;
/** Each has buffers of its own, and Node's time to hand buffers over grows with the square of their number. */
const MAX_TEXT_COLUMNS = 1000;
/** How many well-formed records in a row show that a line starts one. */
const MIN_VALID_RECORDS = 8;
const MAX_PROBED_LINES = 2000;

export interface ChunkRequest {
  file: Pick<DataFile, "path" | "name">;
  start: number;
  end: number;
  layout: Layout;
  expectedRows: number;
}

export function readRange({ file, start, end, layout, expectedRows }: ChunkRequest): Promise<ParsedChunk> {
  const buffers = new DataFile(file.path, file.name).streamUtf8({ start, end });
  return parseChunk(file.name, buffers, start === 0 ? layout : { ...layout, headerLine: 0 }, expectedRows);
}

/** The number of chunks to parse in parallel. */
export async function getChunkCount(file: DataFile, { isNumeric }: Layout): Promise<number> {
  const textColumns = isNumeric.filter((isNumericColumn) => !isNumericColumn).length;
  if (file.compression || (await file.getEncoding()) !== "utf-8" || textColumns > MAX_TEXT_COLUMNS) return 1;
  return Math.min(availableParallelism(), MAX_THREADS, Math.floor(file.size / MIN_CHUNK_BYTES));
}

/**
 * Parses one chunk per core. Chunk boundaries are guessed, but a boundary inside quotes makes the preceding chunk fail
 * with an unclosed quote. So the chunks before the first failure are valid, and the rest is then read as one.
 */
export async function readInThreads(
  file: DataFile,
  layout: Layout,
  expectedRows: number,
  count: number,
  runInThread: JobRunner<{ readRange: typeof readRange }>,
): Promise<ParsedChunk[]> {
  const guesses = Array.from({ length: count - 1 }, (_, index) => Math.floor(((index + 1) * file.size) / count));
  const recordStarts = await Promise.all(guesses.map((offset) => findRecordStart(file, offset, layout)));
  const starts = [...new Set([0, ...recordStarts.filter((start) => start !== undefined)])];
  const createRequest = (start: number, end = file.size): ChunkRequest => {
    // The others' numbers will be copied in behind the first's.
    const fraction = start === 0 ? 1 : (end - start) / file.size;
    const { path, name } = file;
    return { file: { path, name }, start, end, layout, expectedRows: Math.ceil(expectedRows * fraction) };
  };
  const [first, ...others] = starts.map((start, index) => createRequest(start, starts[index + 1]));
  const workerController = new AbortController();
  const workerResults = others.map((other) => runInThread("readRange", other, workerController.signal));
  const chunks = await collectUntilFailure([readRange(first), ...workerResults]);
  workerController.abort();
  if (chunks.length === starts.length) return chunks;
  try {
    return [...chunks, await readRange(createRequest(starts[chunks.length]))];
  } catch (error) {
    if (!(error instanceof CsvParseError)) throw error;
    const linesBefore = chunks.reduce((sum, { lineCount }) => sum + lineCount, 0);
    throw new CsvParseError(linesBefore + error.line, error.message);
  }
}

async function collectUntilFailure(attempts: readonly Promise<ParsedChunk>[]): Promise<ParsedChunk[]> {
  const chunks: ParsedChunk[] = [];
  for (const attempt of attempts.map((each) => each.catch(() => undefined))) {
    const chunk = await attempt;
    if (!chunk) break;
    chunks.push(chunk);
  }
  return chunks;
}

/** The first line past `offset` that seems to start a record, and not to lie within quotes. */
async function findRecordStart(file: DataFile, offset: number, layout: Layout): Promise<number | undefined> {
  for await (const bytes of file.chunks({ start: offset, size: 1 << 22 })) {
    let position = bytes.indexOf("\n") + 1;
    for (let tried = 0; position > 0 && tried < MAX_PROBED_LINES; tried++, position = bytes.indexOf("\n", position) + 1)
      if (bytes[skipBlanks(bytes, position)] !== NEWLINE && isRecordStart(bytes.subarray(position), layout))
        return offset + position;
    break;
  }
  return undefined;
}

function isRecordStart(bytes: Uint8Array, layout: Layout): boolean {
  let count = 0;
  const scanner = new RecordScanner(layout, (fields) => {
    if (fields.count !== layout.names.length) throw new CsvParseError(fields.line, "");
    count++;
  });
  try {
    const step = 1 << 14;
    for (let position = 0; position < bytes.length && count < MIN_VALID_RECORDS; position += step)
      scanner.write(bytes.subarray(position, position + step));
  } catch (error) {
    if (!(error instanceof CsvParseError)) throw error;
    return count >= MIN_VALID_RECORDS;
  }
  return count > 0;
}
