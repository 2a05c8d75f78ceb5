import type { Mask, Rows } from "../../core/collections/rows.ts";
import { type Diagnostic, InputError, type QuickFix } from "../../core/errors.ts";
import type { Categories } from "../../core/query/field.ts";
import type { SourceLocation } from "../../core/source-location.ts";
import type { DataFile } from "../files/data-file.ts";
import { limits } from "../limits.ts";
import { formatCountWithNoun, quoteValue } from "../message-format.ts";
import type { Cell, Groups, MetadataColumn, PackedTexts, Table, TaggedRange, TextSearch, Vectors } from "../types.ts";
import { convertJsonToCell } from "../values/json.ts";
import { getAtPath, parseLiteral } from "../values/literals.ts";
import { readNumbers } from "../values/numbers.ts";
import { allocateSharedNumbers, type Column } from "./column.ts";
import { sliceColumn } from "./column-slices.ts";
import { MemoryColumn } from "./memory-column.ts";

/** What the unnamed first column of pandas or R is called. */
export const INDEX = "(index)";
const indexName = /^(|Unnamed: 0|__index_level_0__|\.\.\.1)$/;

export function isIndexName(name: string): boolean {
  return indexName.test(name);
}

/** The result of a format's reader. */
export interface TableParts {
  file: string;
  name: string;
  rowCount: number;
  /** With names as written, which may be empty or repeated. */
  columns: readonly (readonly [name: string, column: Column])[];
  /** The file that a row is in and its line there, where the format has them. A sheet has a `rowNumber` instead. */
  getOrigin?(
    row: number,
  ): Promise<{ file: Pick<DataFile, "path" | "name"> & Partial<DataFile>; line?: number; rowNumber?: number }>;
  /** The columns that the format declares to be metadata, and their kinds where it states them. */
  kinds?: ReadonlyMap<string, MetadataColumn["kind"] | undefined>;
  taggedRanges?(row: number): TaggedRange[];
  warnings?: readonly Diagnostic[];
  free?(): Promise<void>;
}

export type LoadedColumns = Pick<TableParts, "rowCount" | "columns" | "free">;

/** The parts that every table in a single file has. */
export function createFileParts(
  file: DataFile,
  getLine?: (row: number) => number | undefined | Promise<number | undefined>,
): Pick<TableParts, "file" | "name" | "getOrigin"> {
  return { file: file.path, name: file.name, getOrigin: async (row) => ({ file, line: await getLine?.(row) }) };
}

export function checkSize(name: string, rowCount: number, columnCount: number): void {
  if (rowCount > limits.rows)
    throw new InputError(`${name}: it has over ${formatCountWithNoun(limits.rows, "row")}, the limit.`);
  if (columnCount > limits.columns) {
    throw new InputError(`${name}: it has over ${formatCountWithNoun(limits.columns, "column")}, the limit.`);
  }
}

export class ColumnTable implements Table {
  readonly file: string;
  readonly name: string;
  readonly rowCount: number;
  readonly columns: readonly string[];
  readonly roleColumns: readonly string[];
  readonly duplicateColumns = new Set<string>();
  readonly warnings: readonly Diagnostic[];
  private readonly parts: TableParts;
  private readonly byName = new Map<string, Column>();
  private readonly cache = new Map<string, unknown>();

  constructor(parts: TableParts) {
    checkSize(parts.name, parts.rowCount, parts.columns.length);
    this.parts = parts;
    this.file = parts.file;
    this.name = parts.name;
    this.rowCount = parts.rowCount;
    this.warnings = parts.warnings ?? [];
    for (const [position, [rawName, column]] of parts.columns.entries()) {
      let name = rawName.trim();
      if (!name && column.sample.every((cell) => !cell?.trim())) continue;
      if (indexName.test(name) && (name || this.byName.size === 0)) name = INDEX;
      if (this.byName.has(name)) this.duplicateColumns.add(name);
      if (!name || this.byName.has(name)) name = `${name || "column"} (${position + 1})`;
      this.byName.set(name, column);
    }
    this.columns = [...this.byName.keys()];
    this.roleColumns = this.columns.filter((column) => !parts.kinds?.has(column));
  }

  column(name: string): Column {
    const column = this.byName.get(name);
    if (!column) throw new InputError(`${this.name}: there is no column ${quoteValue(name)}.`, { file: this.file });
    return column;
  }

  sample(column: string): readonly Cell[] {
    return this.getCached(`sample ${column}`, () => this.column(column).sample);
  }

  texts(column: string): Promise<Cell[]> {
    return this.getCached(`texts ${column}`, () => this.column(column).texts());
  }

  groups(column: string): Promise<Groups> {
    return this.getCached(`groups ${column}`, () => this.column(column).groups());
  }

  categories(column: string): Promise<Categories> {
    return this.getCached(`categories ${column}`, async () => {
      const { codes, firstRows } = await this.groups(column);
      return { codes, values: (await this.column(column).cells(firstRows)) as string[] };
    });
  }

  numbers(column: string): Promise<Float64Array> {
    return this.getCached(`numbers ${column}`, async () => {
      const parsedNumbers = await this.column(column).parseNumbers();
      if (parsedNumbers) return parsedNumbers;
      const cells = await this.column(column).texts();
      const numbers = allocateSharedNumbers(this.rowCount);
      const failure = readNumbers(cells, numbers);
      if (!failure) return numbers;
      const value = quoteValue(cells[failure.index] ?? "");
      throw await this.createInputError(
        failure.index,
        `column ${quoteValue(column)} holds ${value}, which ${failure.reason}.`,
      );
    });
  }

  vectors(column: string): Promise<Vectors | undefined> {
    return this.getCached(`vectors ${column}`, async () => this.column(column).vectors?.());
  }

  async cells(rows: ArrayLike<number>, columns: readonly string[]): Promise<Cell[][]> {
    const fetched = await Promise.all(columns.map((column) => this.column(column).cells(rows)));
    return Array.from(rows, (_, index) => fetched.map((cells) => cells[index]));
  }

  search(column: string, match: TextSearch["match"], value: string): Promise<Mask> {
    return this.column(column).search(match, value);
  }

  order(column: string): Promise<Rows> {
    return this.getCached(`order ${column}`, () => this.column(column).order());
  }

  async packedTexts(column: string): Promise<PackedTexts | undefined> {
    return this.column(column).packedTexts?.();
  }

  getKind(column: string): MetadataColumn["kind"] | undefined {
    return this.parts.kinds?.get(column);
  }

  taggedRanges(row: number): TaggedRange[] {
    return this.parts.taggedRanges?.(row) ?? [];
  }

  async extractNestedColumn(column: string, steps: readonly string[]): Promise<string | undefined> {
    const name = [column, ...steps].join(".");
    if (this.byName.has(name)) return name;
    const values = (await this.column(column).texts()).map((cell) =>
      convertJsonToCell(getAtPath(parseLiteral(cell ?? ""), steps)),
    );
    if (values.every((value) => value === null)) return undefined;
    this.byName.set(name, new MemoryColumn(values));
    return name;
  }

  async slice(start: number, end: number): Promise<Table> {
    const { getOrigin } = this.parts;
    const columns: [string, Column][] = [];
    for (const [name, column] of this.parts.columns) columns.push([name, await sliceColumn(column, start, end)]);
    const getShiftedOrigin = getOrigin && ((row: number) => getOrigin(row + start));
    return new ColumnTable({
      file: this.file,
      name: this.name,
      rowCount: end - start,
      columns,
      getOrigin: getShiftedOrigin,
    });
  }

  async select(rows: ArrayLike<number>, names: readonly string[]): Promise<Table> {
    const columns: [string, Column][] = [];
    for (const name of names) columns.push([name, new MemoryColumn(await this.column(name).cells(rows))]);
    return new ColumnTable({
      file: this.file,
      name: this.name,
      rowCount: rows.length,
      columns,
      kinds: this.parts.kinds,
      getOrigin: (row) => this.getOrigin(rows[row]),
      taggedRanges: (row) => this.taggedRanges(rows[row]),
    });
  }

  async getOrigin(row: number): ReturnType<NonNullable<TableParts["getOrigin"]>> {
    return this.parts.getOrigin?.(row) ?? { file: { path: this.file, name: this.name } };
  }

  async getLocation(row: number): Promise<SourceLocation> {
    const { file, line } = await this.getOrigin(row);
    return line ? { file: file.path, line } : { file: file.path };
  }

  async createInputError(row: number, reason: string, fix?: QuickFix): Promise<InputError> {
    const { file, line, rowNumber = row + 1 } = await this.getOrigin(row);
    if (line && file.readLine && file.createInputError)
      return file.createInputError(reason, { line, excerpt: await file.readLine(line), fix });
    return new InputError(`${file.name}, row ${rowNumber}: ${reason}`, { file: file.path, fix });
  }

  async free(): Promise<void> {
    await this.parts.free?.();
  }

  private getCached<Value>(key: string, fetch: () => Value): Value {
    if (!this.cache.has(key)) this.cache.set(key, fetch());
    return this.cache.get(key) as Value;
  }
}
