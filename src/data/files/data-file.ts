import { isUtf8 } from "node:buffer";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { totalmem } from "node:os";
import { TextDecoder } from "node:util";
import { getHeapStatistics } from "node:v8";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError, type QuickFix } from "../../core/errors.ts";
import { limits } from "../limits.ts";
import { formatCountWithNoun, truncateText } from "../message-format.ts";
import { type Compression, createDecompressionStream, detectCompression } from "./compression.ts";
import { describeUnsupportedFormat, EXPORT_ADVICE, isBinary, SIGNATURE_LENGTH } from "./signatures.ts";

const HEAD_BYTES = 1 << 17;
const MIN_CHUNK_BYTES = 1 << 14;

/** The byte range to read from an uncompressed file, and the chunk size. */
interface ByteRange {
  start?: number;
  end?: number;
  size?: number;
}

/** A line is longer than `limits.rowLength`. */
export class RowLengthError extends InputError {}

/** An input file. It decompresses bytes, decodes text and creates errors with a location. */
export class DataFile {
  readonly path: string;
  /** What messages call it. */
  readonly name: string;
  readonly size: number;
  readonly compression?: Compression;
  private readonly defaultEncoding: string;
  private start?: Promise<Buffer>;

  constructor(path: string, name: string, encoding = "utf-8") {
    this.path = path;
    this.name = name;
    this.defaultEncoding = encoding;
    const magic = Buffer.alloc(4);
    try {
      const stats = statSync(path);
      // Opening a pipe or a device could wait for ever.
      if (!stats.isFile())
        throw this.createInputError(
          stats.isDirectory() ? "expected a file, got a directory." : "this is not a regular file.",
        );
      this.size = stats.size;
      const descriptor = openSync(path, "r");
      readSync(descriptor, magic);
      closeSync(descriptor);
    } catch (error) {
      throw this.translateError(error);
    }
    this.compression = detectCompression(magic);
  }

  createInputError(reason: string, location: { line?: number; excerpt?: string; fix?: QuickFix } = {}): InputError {
    const prefix = location.line ? `${this.name}, line ${location.line}` : this.name;
    const excerpt = location.excerpt && truncateText(location.excerpt.trimEnd(), 300);
    return new InputError(`${prefix}: ${reason}`, { ...location, excerpt, file: this.path });
  }

  /** Yields the decompressed bytes. Each chunk is valid only until the next is requested. */
  async *chunks({ start = 0, end = Infinity, size = 1 << 20 }: ByteRange = {}): AsyncGenerator<Buffer> {
    // A small file needs no large buffer, but it may have grown since it was measured.
    const bufferSize = Math.min(size, this.size + MIN_CHUNK_BYTES);
    const stream = this.compression
      ? createDecompressionStream(this.path, this.compression, size)
      : readUncompressedChunks(this.path, { start, end, size: bufferSize });
    let total = 0;
    try {
      for await (const chunk of stream) {
        total += chunk.length;
        this.checkExpansion(total);
        if (isMemoryFull()) throw this.createInputError("it is too large to hold in memory.");
        yield chunk;
      }
    } catch (error) {
      throw this.translateError(error);
    }
  }

  /** Throws if `decompressedSize` bytes are more than this file may expand to. */
  checkExpansion(decompressedSize: number): void {
    if (decompressedSize > Math.max(100e6, this.size * limits.expansion))
      throw this.createInputError(`it decompresses to over ${limits.expansion} times its size, which is the limit.`);
  }

  async bytes(): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for await (const chunk of this.chunks()) chunks.push(Buffer.from(chunk));
    return Buffer.concat(chunks);
  }

  /** Enough of the start to show the layout, even of a table with thousands of columns. */
  readHeadBytes(): Promise<Buffer> {
    this.start ??= this.readStart();
    return this.start;
  }

  /** The first bytes as Latin-1, which identify the format. */
  async readSignature(): Promise<string> {
    return (await this.readHeadBytes()).toString("latin1", 0, SIGNATURE_LENGTH);
  }

  /** A byte-order mark takes precedence over the experiment's `encodings`. */
  async getEncoding(): Promise<string> {
    return getBOMEncoding(await this.readHeadBytes()) ?? this.defaultEncoding;
  }

  /** The first whole lines, unless the first is very long. Empty for a binary file. */
  async readHead(): Promise<string> {
    const bytes = await this.readHeadBytes();
    const text = (await this.createDecoder(false)).decode(bytes, { stream: true });
    if (text.slice(0, 64).includes("\0")) return "";
    return bytes.length < HEAD_BYTES ? text : text.slice(0, text.lastIndexOf("\n") + 1 || undefined);
  }

  async *stream(): AsyncGenerator<string> {
    const decoder = await this.createDecoder(true);
    try {
      for await (const chunk of this.chunks()) yield decoder.decode(chunk, { stream: true });
      yield decoder.decode();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
      throw await this.createDecodingError();
    }
  }

  /** As a spreadsheet's "CSV (Macintosh)" does. */
  async hasCarriageReturnEndings(): Promise<boolean> {
    const head = await this.readHead();
    return !head.includes("\n") && head.includes("\r");
  }

  /** The text, with every line ended by a line feed. */
  async *streamWithLineFeeds(): AsyncGenerator<string> {
    const hasReturns = await this.hasCarriageReturnEndings();
    for await (const chunk of this.stream()) yield hasReturns ? chunk.replace(/\r\n?/g, "\n") : chunk;
  }

  /** The text in chunks of UTF-8. A file that is UTF-8 already is checked, but never becomes strings. */
  async *streamUtf8(range: ByteRange = {}): AsyncGenerator<Buffer> {
    if ((await this.getEncoding()) !== "utf-8") {
      for await (const completeBytes of this.stream()) yield Buffer.from(completeBytes);
      return;
    }
    let rest: Buffer | undefined;
    for await (const chunk of this.chunks(range)) {
      const bomLength = !rest && !range.start && chunk.toString("utf8", 0, 3) === "\uFEFF" ? 3 : 0;
      const bytes = rest?.length ? Buffer.concat([rest, chunk]) : chunk.subarray(bomLength);
      // The last character may go on in the next chunk.
      const last = bytes.findLastIndex((byte) => byte >> 6 !== 0b10);
      const completeBytes = bytes[last] < 0x80 ? bytes : bytes.subarray(0, last);
      if (!isUtf8(completeBytes)) throw await this.createDecodingError();
      rest = Buffer.from(bytes.subarray(completeBytes.length));
      yield completeBytes;
    }
    if (rest && !isUtf8(rest)) throw await this.createDecodingError();
    if (rest) yield rest;
  }

  async text(): Promise<string> {
    let text = "";
    for await (const chunk of this.stream()) {
      text += chunk;
      if (text.length > limits.wholeFile) {
        throw this.createInputError(
          `it is longer than the limit of ${formatCountWithNoun(limits.wholeFile, "character")}.`,
        );
      }
    }
    return text;
  }

  /** Visits each line, numbered from 1, until `visit` returns true. */
  async forEachLine(
    visit: (text: string, line: number) => unknown,
    chunks = this.streamWithLineFeeds(),
  ): Promise<void> {
    let rest = "";
    let line = 1;
    for await (const chunk of chunks) {
      const lines = chunk.split("\n");
      lines[0] = rest + lines[0];
      if (lines[0].length > limits.rowLength) throw this.createRowLengthError(line);
      rest = lines.pop() ?? "";
      for (const text of lines) if (visit(text, line++) === true) return;
    }
    if (rest) visit(rest, line);
  }

  async readLine(lineNumber: number): Promise<string | undefined> {
    let lineText: string | undefined;
    await this.forEachLine((text, line) => {
      if (line === lineNumber) lineText = text;
      return line === lineNumber;
    });
    return lineText;
  }

  async lineCount(): Promise<number> {
    let count = 0;
    let hasUnterminatedLine = false;
    for await (const chunk of this.chunks()) {
      for (let offset = chunk.indexOf(10); offset >= 0; offset = chunk.indexOf(10, offset + 1)) count++;
      hasUnterminatedLine = chunk.at(-1) !== 10;
    }
    return count + Number(hasUnterminatedLine);
  }

  createRowLengthError(line: number): InputError {
    const reason = `this row is longer than the limit of ${formatCountWithNoun(limits.rowLength, "character")}.`;
    const { diagnostic } = this.createInputError(reason, { line });
    return new RowLengthError(diagnostic.message, diagnostic);
  }

  /** The error for a file that is not text in its encoding. */
  async createDecodingError(): Promise<InputError> {
    const signature = await this.readSignature();
    const unsupported = describeUnsupportedFormat(signature);
    if (unsupported) return this.createInputError(unsupported);
    const markedEncoding = getBOMEncoding(await this.readHeadBytes());
    if (!markedEncoding && isBinary(signature))
      return this.createInputError(
        `this is a binary file, in a format that Offdiag does not read here. ${EXPORT_ADVICE}`,
      );
    let location = {};
    await this.forEachLine((excerpt, line) => {
      const isBad = excerpt.includes("\uFFFD") || excerpt.includes("\0");
      if (isBad) location = { line, excerpt: excerpt.replaceAll("\0", "") };
      return isBad;
    }, this.streamLeniently());
    if (markedEncoding) {
      const reason = `this is not ${markedEncoding.toUpperCase()} text, although its byte-order mark says so. Save it as UTF-8.`;
      return this.createInputError(reason, location);
    }
    const advice = `Save it as UTF-8, or name its encoding in an experiment file: "encodings": { ${JSON.stringify(this.name)}: "windows-1252" }, or "utf-16le" for UTF-16 with no byte-order mark.`;
    const fix: QuickFix = { kind: "encoding", file: this.name };
    return this.createInputError(`this is not ${this.defaultEncoding.toUpperCase()} text. ${advice}`, {
      ...location,
      fix,
    });
  }

  private async readStart(): Promise<Buffer> {
    const chunks: Buffer[] = [];
    let length = 0;
    for await (const chunk of this.chunks({ size: HEAD_BYTES })) {
      chunks.push(Buffer.from(chunk));
      length += chunk.length;
      if (length >= 32 * HEAD_BYTES) break;
      if (length >= HEAD_BYTES && Buffer.concat(chunks).toString("latin1").split("\n", 9).length > 8) break;
    }
    return Buffer.concat(chunks);
  }

  private async *streamLeniently(): AsyncGenerator<string> {
    const decoder = await this.createDecoder(false);
    for await (const chunk of this.chunks()) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  }

  private async createDecoder(fatal: boolean): Promise<TextDecoder> {
    return new TextDecoder(await this.getEncoding(), { fatal });
  }

  private translateError(error: unknown): unknown {
    const code = (error as NodeJS.ErrnoException).code;
    if (code === "ENOENT" || code === "ENOTDIR") return this.createInputError("there is no such file.");
    if (code === "Z_BUF_ERROR") return this.createInputError(`the ${this.compression} file is truncated.`);
    return code ? this.createInputError(`it cannot be read (${(error as Error).message}).`) : error;
  }
}

/** A stream would make a new buffer for each chunk, and collecting those takes a fifth of the time of a large read. */
async function* readUncompressedChunks(
  path: string,
  { start, end, size }: Required<ByteRange>,
): AsyncGenerator<Buffer> {
  const handle = await open(path);
  const buffer = Buffer.allocUnsafe(size);
  try {
    for (let offset = start; offset < end;) {
      const { bytesRead } = await handle.read(buffer, 0, Math.min(size, end - offset), offset);
      if (bytesRead === 0) return;
      offset += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await handle.close();
  }
}

function isMemoryFull(): boolean {
  const heap = getHeapStatistics();
  return heap.used_heap_size > 0.8 * heap.heap_size_limit || process.memoryUsage.rss() > 0.8 * totalmem();
}
