import { MemoryColumn, type Value } from "../tables/memory-column.ts";
import { checkSize, type TableParts } from "../tables/table.ts";

/** Gathers rows whose columns are not known in advance. */
export class RowBuilder {
  /** The line on which each row starts. */
  readonly lines: number[] = [];
  private readonly name: string;
  private readonly values = new Map<string, Value[]>();

  constructor(name: string) {
    this.name = name;
  }

  startRow(line: number): void {
    checkSize(this.name, this.lines.push(line), this.values.size);
  }

  set(column: string, value: Value): void {
    let values = this.values.get(column);
    if (!values) {
      values = [];
      this.values.set(column, values);
    }
    values[this.lines.length - 1] = value;
  }

  /** `read` turns what was set into the value that it stands for. */
  finish(read = (value: Value): Value => value): Pick<TableParts, "rowCount" | "columns"> {
    const length = this.lines.length;
    const columns = Array.from(this.values, ([name, values]) => {
      return [name, new MemoryColumn({ length, getValue: (row) => read(values[row] ?? null) })] as const;
    });
    return { rowCount: length, columns };
  }
}
