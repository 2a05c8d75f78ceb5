import { limits } from "../../limits.ts";
import { formatCountWithNoun } from "../../message-format.ts";
import { createDataView, PADDING } from "../../tables/text-store.ts";
import { CsvParseError, Fields, INCOMPLETE, NEWLINE, type Syntax } from "./fields.ts";

const UNCLOSED = "a quote is not closed within";
const TOO_LONG = "this row is longer than";

/** Splits delimited UTF-8, given in chunks, into records. Blank lines are skipped. */
export class RecordScanner {
  private readonly visit: (fields: Fields) => void;
  private readonly fields: Fields;
  /** How many bytes are yet to be visited, and how many of them the last scan had to leave. */
  private bufferedLength = 0;
  private unscannedLength = 0;

  constructor(syntax: Syntax, visit: (fields: Fields) => void) {
    this.visit = visit;
    this.fields = new Fields(syntax);
  }

  write(chunk: Uint8Array): void {
    this.appendBytes(chunk);
    // An unfinished record is scanned again from its start, so that waits until the bytes have doubled.
    if (this.bufferedLength >= 2 * this.unscannedLength) this.scan();
  }

  /** Returns the number of lines. */
  end(): number {
    const { fields } = this;
    if (this.bufferedLength > 0 && fields.bytes[this.bufferedLength - 1] !== NEWLINE)
      this.appendBytes(Uint8Array.of(NEWLINE));
    this.scan();
    if (this.bufferedLength > 0)
      throw new CsvParseError(fields.line, "a quote opens here and never closes. Is the file truncated?");
    return fields.line - 1;
  }

  private appendBytes(chunk: Uint8Array): void {
    const { fields } = this;
    const needed = this.bufferedLength + chunk.length + PADDING;
    if (needed > fields.bytes.length) {
      fields.bytes = Buffer.concat([fields.bytes], 2 * needed);
      fields.view = createDataView(fields.bytes);
    }
    fields.bytes.set(chunk, this.bufferedLength);
    this.bufferedLength += chunk.length;
  }

  private scan(): void {
    const { fields } = this;
    fields.limit = fields.bytes.subarray(0, this.bufferedLength).lastIndexOf(NEWLINE) + 1;
    const rest = this.visitRecords();
    this.checkLength(rest, this.bufferedLength, rest < fields.limit ? UNCLOSED : TOO_LONG);
    fields.bytes.copyWithin(0, rest, this.bufferedLength);
    this.bufferedLength -= rest;
    this.unscannedLength = this.bufferedLength;
  }

  /** Visits the complete records, and returns their end offset. */
  private visitRecords(): number {
    const { fields } = this;
    let start = 0;
    while (start < fields.limit) {
      const end = fields.read(start);
      if (end === INCOMPLETE) break;
      this.checkLength(start, end, fields.lineBreakCount > 0 ? UNCLOSED : TOO_LONG);
      if (fields.count > 0) this.visit(fields);
      fields.line += 1 + fields.lineBreakCount;
      start = end + 1;
    }
    return start;
  }

  private checkLength(start: number, end: number, reason: string): void {
    const { bytes, line } = this.fields;
    if (end - start > limits.rowLength && countCharacters(bytes, start, end) > limits.rowLength)
      throw new CsvParseError(line, `${reason} the limit of ${formatCountWithNoun(limits.rowLength, "character")}.`);
  }
}

/** Decoding this much, to take its length, would be several times slower. */
function countCharacters(bytes: Uint8Array, start: number, end: number): number {
  let count = 0;
  for (let offset = start; offset < end; offset++) if (bytes[offset] >> 6 !== 0b10) count++;
  return count;
}
