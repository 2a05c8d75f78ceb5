import type { Mask, Rows } from "../../core/collections/rows.ts";
import type { Cell, Groups, TextSearch, Vectors } from "../types.ts";
import { parseSerializedNumber } from "../values/numbers.ts";
import { allocateSharedNumbers, type Column, createSearchPattern, SAMPLE_SIZE } from "./column.ts";
import { sortRowsByText } from "./text-order.ts";

/** Numeric cells are stored as numbers, in an eighth of the memory, and converted to strings on read. NaN means missing. */
export type Value = Cell | number;

function toCell(value: Value | undefined): Cell {
  if (typeof value !== "number") return value ?? null;
  return Number.isNaN(value) ? null : String(value);
}

/** A column whose cells are stored in memory or computed on demand. */
export class MemoryColumn implements Column {
  private readonly length: number;
  private readonly getValue: (row: number) => Value;
  private readonly numbers?: Float64Array;

  constructor(values: ArrayLike<Value> | { length: number; getValue(row: number): Value }) {
    this.length = values.length;
    this.getValue = "getValue" in values ? values.getValue : (row) => values[row];
    if (values instanceof Float64Array) this.numbers = values;
  }

  /** The stored values, without conversion to strings. */
  values(): Float64Array | Value[] {
    return this.numbers ?? Array.from({ length: this.length }, (_, row) => this.getValue(row));
  }

  get sample(): Cell[] {
    return this.getFirstCells(Math.min(this.length, SAMPLE_SIZE));
  }

  async cells(rows: ArrayLike<number>): Promise<Cell[]> {
    return Array.from(rows, (row) => toCell(this.getValue(row)));
  }

  async texts(): Promise<Cell[]> {
    return this.getFirstCells(this.length);
  }

  async groups(): Promise<Groups> {
    const codes = new Int32Array(this.length);
    const firstRows: number[] = [];
    const codeByCell = new Map<string, number>();
    for (let row = 0; row < codes.length; row++) {
      const cell = toCell(this.getValue(row));
      let code = cell === null ? -1 : codeByCell.get(cell);
      if (code === undefined) {
        code = firstRows.push(row) - 1;
        codeByCell.set(cell as string, code);
      }
      codes[row] = code;
    }
    return { codes, firstRows };
  }

  async parseNumbers(): Promise<Float64Array | undefined> {
    if (this.numbers) return this.numbers;
    const numbers = allocateSharedNumbers(this.length);
    for (let row = 0; row < numbers.length; row++) {
      const value = this.getValue(row);
      const number = typeof value === "string" ? parseSerializedNumber(value) : (value ?? NaN);
      if (number === undefined) return undefined;
      numbers[row] = number;
    }
    return numbers;
  }

  async search(match: TextSearch["match"], value: string): Promise<Mask> {
    const pattern = match === "exact" ? undefined : new RegExp(createSearchPattern(match, value), "iu");
    const mask = new Uint8Array(this.length);
    for (let row = 0; row < mask.length; row++) {
      const cell = toCell(this.getValue(row));
      if (cell !== null && (pattern ? pattern.test(cell) : cell === value)) mask[row] = 1;
    }
    return mask;
  }

  async order(): Promise<Rows> {
    return sortRowsByText(this.getFirstCells(this.length).map((cell) => cell ?? ""));
  }

  private getFirstCells(count: number): Cell[] {
    const cells = new Array<Cell>(count);
    for (let row = 0; row < count; row++) cells[row] = toCell(this.getValue(row));
    return cells;
  }
}

/** A column of number lists, kept as an array per position. */
export class VectorColumn extends MemoryColumn {
  private readonly positions: Float64Array[];

  constructor(positions: Float64Array[]) {
    const valueAt = (row: number): Cell => JSON.stringify(positions.map((numbers) => numbers[row]));
    super({ length: positions[0].length, getValue: valueAt });
    this.positions = positions;
  }

  async vectors(): Promise<Vectors> {
    return { arrays: this.positions };
  }
}
