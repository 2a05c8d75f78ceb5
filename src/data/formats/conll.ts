import type { InputError } from "../../core/errors.ts";
import type { DataFile } from "../files/data-file.ts";
import { limits } from "../limits.ts";
import { unquoteField } from "./delimited/fields.ts";

const TAB = 9;
const SPACE = 32;
const HASH = 35;
const QUOTED_CELL = /"(?:[^"\n]|"")*"/y;

/** The line being visited. One object serves every line, and a cell becomes a string only when asked for. */
export interface ConllLine {
  /** From 1. */
  readonly number: number;
  /** How many cells it has. Empty ones at the end do not count. */
  readonly width: number;
  /** A negative index counts from the end. Empty where there is no such cell. */
  cell(index: number): string;
  text(): string;
}

export interface ConllVisitor {
  /** For a file that a spreadsheet or R saved. Its cells may be in quotes, and a row of empty ones is a blank line. */
  delimiter?: "," | ";" | "\t";
  token(line: ConllLine): void;
  /** Follows a sentence's last token: at a blank line, or at the end of the text. */
  endSentence?(): void;
  /** Offered each line that starts with `#`. It returns false where the line is a token after all, as in `# SYM O`. */
  comment?(line: ConllLine): boolean;
}

/** A line with a tab is split at every tab, so that its cells may be empty or hold spaces; any other, at runs of spaces. */
class Splitter implements ConllLine {
  number = 0;
  width = 0;
  private source = "";
  private start = 0;
  private end = 0;
  private nextTab = -1;
  /** The start and end of each cell. */
  private readonly bounds: number[] = [];
  private inSentence = false;
  private readonly visitor: ConllVisitor;

  constructor(visitor: ConllVisitor) {
    this.visitor = visitor;
  }

  cell(index: number): string {
    const column = index < 0 ? index + this.width : index;
    if (column < 0 || column >= this.width) return "";
    let start = this.bounds[2 * column];
    let end = this.bounds[2 * column + 1];
    while (start < end && this.source.charCodeAt(start) <= SPACE) start++;
    while (start < end && this.source.charCodeAt(end - 1) <= SPACE) end--;
    const cell = this.source.slice(start, end);
    return this.visitor.delimiter ? unquoteField(cell) : cell;
  }

  text(): string {
    return this.source.slice(this.start, this.end);
  }

  /** Visits the lines that end in `source`, and returns what follows the last. */
  split(source: string): string {
    this.source = source;
    this.nextTab = -1;
    let start = 0;
    for (let end = source.indexOf("\n"); end >= 0; end = source.indexOf("\n", start)) {
      this.visit(start, end);
      start = end + 1;
    }
    return source.slice(start);
  }

  private visit(start: number, lineEnd: number): void {
    const { source, visitor } = this;
    let end = lineEnd;
    while (end > start && source.charCodeAt(end - 1) <= SPACE) end--;
    this.number++;
    this.start = start;
    this.end = end;
    this.width = end === start ? 0 : this.splitCells();
    if (this.width === 0) {
      if (this.inSentence) visitor.endSentence?.();
      this.inSentence = false;
      return;
    }
    const hasHash = visitor.delimiter ? this.cell(0).startsWith("#") : source.charCodeAt(start) === HASH;
    if (hasHash && visitor.comment?.(this)) return;
    this.inSentence = true;
    visitor.token(this);
  }

  /** Finds the line's cells, and counts them. */
  private splitCells(): number {
    if (this.visitor.delimiter) return this.splitAtDelimiters(this.visitor.delimiter);
    // Remembering the next tab keeps a text that has none from being searched once per line.
    if (this.nextTab < this.start) this.nextTab = this.source.indexOf("\t", this.start) >>> 0;
    return this.nextTab < this.end ? this.splitAtTabs() : this.splitAtSpaces();
  }

  private splitAtDelimiters(delimiter: string): number {
    const { source, start, end, bounds } = this;
    let width = 0;
    for (let offset = start, count = 0; offset <= end; offset++) {
      const opening = offset;
      QUOTED_CELL.lastIndex = offset;
      if (source[offset] === '"' && QUOTED_CELL.test(source)) offset = QUOTED_CELL.lastIndex;
      while (offset < end && source[offset] !== delimiter) offset++;
      bounds[count++] = opening;
      bounds[count++] = offset;
      if (offset > opening && source.slice(opening, offset) !== '""') width = count / 2;
    }
    return width;
  }

  private splitAtTabs(): number {
    const { source, start, end, bounds } = this;
    let count = 0;
    bounds[count++] = start;
    for (let offset = this.nextTab; offset < end; offset++) {
      if (source.charCodeAt(offset) !== TAB) continue;
      bounds[count++] = offset;
      bounds[count++] = offset + 1;
    }
    bounds[count++] = end;
    return count / 2;
  }

  private splitAtSpaces(): number {
    const { source, start, end, bounds } = this;
    let count = 0;
    for (let offset = start; offset < end; offset++) {
      if (source.charCodeAt(offset) === SPACE) continue;
      bounds[count++] = offset;
      while (offset < end && source.charCodeAt(offset) !== SPACE) offset++;
      bounds[count++] = offset;
    }
    return count / 2;
  }
}

/** A carriage return that no line feed follows ends a line by itself. */
function normalizeLineEndings(text: string): string {
  return text.replace(/(?<!\r)\r+(?=[^\r\n])/g, (returns) => "\n".repeat(returns.length));
}

/** Visits the token lines, comments and sentence ends of a text, such as a file's head. */
export function scanConll(text: string, visitor: ConllVisitor): void {
  new Splitter(visitor).split(`${normalizeLineEndings(text)}\n\n`);
}

/** Like `scanConll`, for a whole file, which is never held in one piece. */
export async function readConll(file: DataFile, visitor: ConllVisitor): Promise<void> {
  const splitter = new Splitter(visitor);
  let rest = "";
  for await (const chunk of file.stream()) {
    rest = splitter.split(normalizeLineEndings(rest + chunk));
    if (rest.length > limits.rowLength) throw file.createRowLengthError(splitter.number + 1);
  }
  splitter.split(`${rest}\n\n`);
}

/** An error with the number and an excerpt of `line`. */
export function createLineError(file: DataFile, line: ConllLine, reason: string): InputError {
  return file.createInputError(reason, { line: line.number, excerpt: line.text() });
}
