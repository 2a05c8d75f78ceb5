import { createRowRange, type Mask, type Rows } from "../core/collections/rows.ts";
import type { Field } from "../core/query/field.ts";
import type { SourceLocation } from "../core/source-location.ts";
import { convertFeatureVectorToJson } from "./formats/xml.ts";
import { isCompleteRowCounter } from "./inference/input-columns.ts";
import { inferMetadataKind, loadField } from "./metadata.ts";
import { INDEX } from "./tables/table.ts";
import { packTexts } from "./tables/text-store.ts";
import type { Cell, Examples, MetadataColumn, PackedTexts, Reader, Table, TaggedRange, TextSearch } from "./types.ts";

interface ExampleColumns<Metadata> {
  id?: string;
  /** True if `id` only numbers the rows. Such ids are displayed, but identify no example. */
  isRowNumber?: boolean;
  text: readonly string[];
  time?: string;
  metadata: readonly Metadata[];
}

export async function createTableExamples(
  table: Table,
  columns: ExampleColumns<string>,
  reader: Reader,
): Promise<Examples> {
  const metadata: MetadataColumn[] = [];
  for (const name of columns.metadata) metadata.push({ name, kind: await inferMetadataKind(table, name, reader) });
  const isRowNumber = columns.isRowNumber || (columns.id === INDEX && (await isCompleteRowCounter(table, INDEX)));
  return new TableExamples(table, { ...columns, isRowNumber, metadata });
}

class TableExamples implements Examples {
  readonly count: number;
  readonly idColumn?: string;
  readonly textColumns: readonly string[];
  readonly timeColumn?: string;
  readonly metadata: readonly MetadataColumn[];
  private readonly table: Table;
  private readonly id?: string;
  private readonly fields = new Map<string, Promise<Field>>();

  constructor(table: Table, columns: ExampleColumns<MetadataColumn>) {
    this.table = table;
    this.count = table.rowCount;
    this.id = columns.id;
    this.idColumn = columns.isRowNumber ? undefined : columns.id;
    this.textColumns = columns.text;
    this.timeColumn = columns.time;
    this.metadata = columns.metadata;
  }

  async ids(rows?: ArrayLike<number>): Promise<string[]> {
    if (this.id === undefined) return Array.from(rows ?? createRowRange(this.count), String);
    return (await this.fetchCells(this.id, rows)).map((id, index) => id ?? `row ${rows?.[index] ?? index}`);
  }

  async findRow(id: string): Promise<number | undefined> {
    const row = this.id === undefined ? -1 : (await this.table.search(this.id, "exact", id)).indexOf(1);
    if (row >= 0) return row;
    const number = Number(/^(?:row )?(\d+)$/.exec(id)?.[1]);
    return number < this.count && (await this.ids([number]))[0] === id ? number : undefined;
  }

  async texts(rows?: ArrayLike<number>, options: { column?: string; limit?: number } = {}): Promise<string[]> {
    const columns = options.column === undefined ? this.textColumns : [options.column];
    const parts = await Promise.all(columns.map((column) => this.fetchCells(column, rows)));
    return Array.from({ length: rows?.length ?? this.count }, (_, index) => {
      const text = parts.length === 1 ? (parts[0][index] ?? "") : parts.map((cells) => cells[index] ?? "").join("\n\n");
      return text.slice(0, options.limit);
    });
  }

  async packedTexts(column?: string): Promise<PackedTexts> {
    const columns = column === undefined ? this.textColumns : [column];
    const packed = columns.length === 1 && (await this.table.packedTexts(columns[0]));
    return packed || packTexts(await this.texts(undefined, { column }));
  }

  async taggedRanges(rows: ArrayLike<number>): Promise<TaggedRange[][]> {
    return Array.from(rows, (row) => (this.textColumns[0] === "Text" ? this.table.taggedRanges(row) : []));
  }

  async cells(rows: ArrayLike<number>): Promise<Cell[][]> {
    const names = this.metadata.map(({ name }) => name);
    const arePairs = names.map((name) => this.table.getKind(name) === "features");
    const cells = await this.table.cells(rows, names);
    return cells.map((row) =>
      row.map((cell, index) => (cell && arePairs[index] ? convertFeatureVectorToJson(cell) : cell)),
    );
  }

  async field(column: string): Promise<Field> {
    const field =
      this.fields.get(column) ?? loadField(this.table, column, this.metadata.find(({ name }) => name === column)?.kind);
    this.fields.set(column, field);
    return field;
  }

  async search({ match, value, within }: TextSearch): Promise<Mask> {
    const columns = within === "text" ? this.textColumns : [within === "id" ? this.id : within.column];
    const [mask = new Uint8Array(this.count), ...others] = await Promise.all(
      columns.map((column) =>
        column === undefined ? this.searchRowNumbers(match, value) : this.table.search(column, match, value),
      ),
    );
    for (const other of others) for (let row = 0; row < mask.length; row++) mask[row] |= other[row];
    return mask;
  }

  async order(by: TextSearch["within"]): Promise<Rows> {
    const column = by === "id" ? this.id : by === "text" ? this.textColumns[0] : by.column;
    return column === undefined ? createRowRange(this.count) : this.table.order(column);
  }

  getLocation(row: number): Promise<SourceLocation> {
    return this.table.getLocation(row);
  }

  private async fetchCells(column: string, rows: ArrayLike<number> | undefined): Promise<readonly Cell[]> {
    return rows ? (await this.table.cells(rows, [column])).map(([cell]) => cell) : this.table.texts(column);
  }

  private searchRowNumbers(match: TextSearch["match"], value: string): Mask {
    return new Uint8Array(this.count).map((_, row) =>
      Number(match === "substring" ? String(row).includes(value) : String(row) === value),
    );
  }
}
