import { InputError } from "../../../core/errors.ts";
import { limits } from "../../limits.ts";
import { createDataView } from "../../tables/text-store.ts";
import { COMMA, POINT, readDecimal } from "../../values/decimals.ts";

/**
 * How quotes are read. `doubled` is standard CSV and `backslash` is Spark's. `loose` keeps a quote that is not followed
 * by a delimiter as text. With `lines`, every line is a record and only quotes around a whole field are removed.
 */
export type Quoting = "lines" | "doubled" | "backslash" | "loose";

export interface Syntax {
  delimiter: string;
  quoting: Quoting;
  /** R quotes all text, so that a bare NA can mean a missing value. */
  isUnquotedNaMissing?: boolean;
  /** For each column, whether it can be stored as numbers because its original format does not matter. */
  isNumeric?: readonly boolean[];
  decimalComma?: boolean;
}

/** A record that does not fit the syntax or the header. */
export class CsvParseError extends InputError {
  readonly line: number;

  constructor(line: number, reason: string) {
    super(reason);
    this.line = line;
  }
}

export const NEWLINE = 0x0a;
const RETURN = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
/** The bytes so far end inside a quoted field. */
export const INCOMPLETE = -1;
const NOT_QUOTED = -2;

export function unquoteField(field: string): string {
  return /^"[^"]*(?:""[^"]*)*"$/.test(field) ? field.slice(1, -1).replaceAll('""', '"') : field;
}

/** One record's fields, as ranges of UTF-8 bytes. They are valid only until the next record is read. */
export class Fields {
  /** Past the limit of columns, fields are counted but not kept. */
  count = 0;
  line = 1;
  /** The line ends within the record's quotes. */
  lineBreakCount = 0;
  bytes = Buffer.alloc(0);
  view = createDataView(this.bytes);
  /** How many of the bytes are whole lines. Every search stops at a line's end, and so stays within them. */
  limit = 0;
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  /** The value of each numeric field, or NaN if it is not a decimal. */
  readonly numbers: Float64Array;
  private readonly syntax: Syntax;
  private readonly delimiter: number;
  private readonly decimalSeparator: number;
  private readonly isNumeric: Uint8Array;
  /** The fields that have escapes. */
  private readonly escaped: number[] = [];

  constructor(syntax: Syntax) {
    this.syntax = syntax;
    this.delimiter = syntax.delimiter.charCodeAt(0);
    this.decimalSeparator = syntax.decimalComma ? COMMA : POINT;
    this.isNumeric = Uint8Array.from(syntax.isNumeric ?? [], Number);
    this.numbers = new Float64Array(this.isNumeric.length);
  }

  text(index: number): string {
    return this.bytes.toString("utf8", this.starts[index], this.ends[index]);
  }

  texts(): string[] {
    return Array.from({ length: Math.min(this.count, limits.columns + 1) }, (_, index) => this.text(index));
  }

  /** Finds the fields of the record at `start`, and returns the offset of its line end. A blank line has none. */
  read(start: number): number {
    const { bytes, view, starts, ends, numbers, isNumeric, delimiter, decimalSeparator, escaped } = this;
    this.count = 0;
    this.lineBreakCount = 0;
    const visible = skipBlanks(bytes, start);
    if (bytes[visible] === NEWLINE) return visible;

    let count = 0;
    let stop = start - 1;
    do {
      const offset = stop + 1;
      const isNumericField = count < isNumeric.length && isNumeric[count] === 1;
      stop = isNumericField ? readDecimal(view, offset, decimalSeparator, numbers, count) : offset;
      if (stop > offset && (bytes[stop] === delimiter || bytes[stop] === NEWLINE)) {
        starts[count] = offset;
        ends[count++] = stop;
        continue;
      }
      const index = Math.min(count, limits.columns);
      stop = this.readQuotedField(offset, index);
      if (stop === INCOMPLETE) {
        escaped.length = 0;
        return INCOMPLETE;
      }
      if (stop === NOT_QUOTED) {
        stop = this.readUnquotedField(offset, index);
        // Any number of spaces is one delimiter.
        if (delimiter === SPACE && ends[index] === offset && bytes[offset] <= SPACE) continue;
      }
      if (isNumericField && !this.isDecimal(index)) numbers[index] = NaN;
      count++;
    } while (bytes[stop] !== NEWLINE);
    this.count = count;
    while (escaped.length > 0) this.unescape(escaped.pop() ?? 0);
    return stop;
  }

  private isDecimal(index: number): boolean {
    const { view, starts, ends, numbers } = this;
    return (
      ends[index] > starts[index] &&
      readDecimal(view, starts[index], this.decimalSeparator, numbers, index) === ends[index]
    );
  }

  /** Returns the offset of the delimiter or line end after the field. */
  private readUnquotedField(start: number, index: number): number {
    const { bytes, view, starts, ends } = this;
    const stop = findInLine(view, start, this.delimiter);
    let end = stop;
    // Python's csv module on Windows can end a line with two carriage returns.
    if (bytes[stop] === NEWLINE) while (end > start && bytes[end - 1] === RETURN) end--;
    if (this.delimiter === SPACE) while (end > start && bytes[end - 1] < SPACE) end--;
    const isMissing =
      this.syntax.isUnquotedNaMissing && end - start === 2 && bytes.toString("latin1", start, end) === "NA";
    const isEnclosed = this.syntax.quoting === "lines" && bytes[start] === QUOTE && this.isQuoteClosedAt(start, end);
    starts[index] = isEnclosed ? start + 1 : start;
    ends[index] = isMissing ? start : isEnclosed ? end - 1 : end;
    if (isEnclosed) this.escaped.push(index);
    return stop;
  }

  /** Whether the quote at `opening` is closed just before `end`, on its line. */
  private isQuoteClosedAt(opening: number, end: number): boolean {
    const { bytes, view } = this;
    let offset = findInLine(view, opening + 1, QUOTE);
    while (offset < end - 1 && bytes[offset + 1] === QUOTE) offset = findInLine(view, offset + 2, QUOTE);
    return offset === end - 1;
  }

  private readQuotedField(start: number, index: number): number {
    const { bytes, view, starts, ends, delimiter } = this;
    const { quoting } = this.syntax;
    let opening = start;
    while (bytes[opening] === SPACE && delimiter !== SPACE) opening++;
    if (bytes[opening] !== QUOTE || quoting === "lines") return NOT_QUOTED;

    let lineBreakCount = 0;
    let hasEscapes = quoting === "backslash";
    let closing = findInLine(view, opening + 1, QUOTE);
    for (; ; closing = findInLine(view, closing + 1, QUOTE)) {
      if (bytes[closing] === NEWLINE) {
        if (closing + 1 === this.limit) return INCOMPLETE;
        lineBreakCount++;
      } else if (quoting === "backslash") {
        if (!followsBackslash(bytes, closing)) break;
      } else if (bytes[closing + 1] === QUOTE) {
        hasEscapes = true;
        closing++;
      } else break;
    }

    let stop = closing + 1;
    while (bytes[stop] === RETURN || (bytes[stop] === SPACE && delimiter !== SPACE)) stop++;
    if (bytes[stop] !== delimiter && bytes[stop] !== NEWLINE) {
      if (quoting === "loose") return NOT_QUOTED;
      throw new CsvParseError(this.line, "a quoted field continues after its closing quote.");
    }
    starts[index] = opening + 1;
    ends[index] = closing;
    this.lineBreakCount += lineBreakCount;
    if (hasEscapes) this.escaped.push(index);
    return stop;
  }

  /** This changes the bytes, so it waits until the record is known to be complete. */
  private unescape(index: number): void {
    const { bytes, starts, ends } = this;
    const escapeByte = this.syntax.quoting === "backslash" ? BACKSLASH : QUOTE;
    let to = starts[index];
    for (let from = to, end = ends[index]; from < end; from++) {
      if (bytes[from] === escapeByte && (bytes[from + 1] === QUOTE || bytes[from + 1] === escapeByte)) from++;
      bytes[to++] = bytes[from];
    }
    ends[index] = to;
  }
}

/** Zero bytes are not blanks: they fill the end of a file whose writer crashed. */
export function skipBlanks(bytes: Uint8Array, start: number): number {
  let offset = start;
  while (bytes[offset] <= SPACE && bytes[offset] !== NEWLINE && bytes[offset] !== 0) offset++;
  return offset;
}

/** The next offset of `byte` or of a line end. It looks at four bytes at a time. */
function findInLine(view: DataView, start: number, byte: number): number {
  const repeatedByte = Math.imul(byte, 0x01010101);
  for (let offset = start; ; offset += 4) {
    const word = view.getInt32(offset, true);
    const matches = findZeroBytes(word ^ repeatedByte) | findZeroBytes(word ^ 0x0a0a0a0a);
    if (matches !== 0) return offset + ((31 - Math.clz32(matches & -matches)) >> 3);
  }
}

/** Sets a bit in the lowest zero byte of `word`, and none below it. */
function findZeroBytes(word: number): number {
  return (word - 0x01010101) & ~word & 0x80808080;
}

function followsBackslash(bytes: Buffer, offset: number): boolean {
  let before = offset - 1;
  while (bytes[before] === BACKSLASH) before--;
  return (offset - before) % 2 === 0;
}
