import { ensureCapacity } from "../../../core/collections/capacity.ts";
import { allocateSharedNumbers } from "../../tables/column.ts";
import { type Block, TextStore } from "../../tables/text-store.ts";
import { parseDecimal } from "../../values/numbers.ts";
import type { Fields } from "./fields.ts";
import { type Layout, swapDecimalMark } from "./layout.ts";

/** `numbers` may have unused capacity. `nonNumericCells` is a sparse array indexed by row. */
export interface NumericColumn {
  numbers: Float64Array;
  nonNumericCells: string[];
}

/** Collects records into columns: numeric columns as numbers, and the rest as bytes. */
export class ColumnBuilder {
  rowCount = 0;
  private readonly layout: Layout;
  /** The positions of the columns of each kind, and parallel to them what they hold. */
  private readonly textPositions: number[];
  private readonly numericPositions: number[];
  private readonly stores: TextStore[];
  private readonly nonNumericCells: string[][];
  private numbers: Float64Array[];

  constructor(layout: Layout, expectedRows: number) {
    const positions = [...layout.names.keys()];
    this.layout = layout;
    this.textPositions = positions.filter((position) => !layout.isNumeric[position]);
    this.numericPositions = positions.filter((position) => layout.isNumeric[position]);
    this.stores = this.textPositions.map(() => new TextStore());
    this.numbers = this.numericPositions.map(() => allocateSharedNumbers(expectedRows));
    this.nonNumericCells = this.numericPositions.map(() => []);
  }

  add(fields: Fields): void {
    const { textPositions, numericPositions, stores } = this;
    const { view, starts, ends } = fields;
    const row = this.rowCount++;
    for (let index = 0; index < textPositions.length; index++)
      stores[index].addBytes(view, starts[textPositions[index]], ends[textPositions[index]]);
    if (numericPositions.length > 0 && row === this.numbers[0].length)
      this.numbers = this.numbers.map((full) => ensureCapacity(full, row + 1));
    const { numbers } = this;
    for (let index = 0; index < numericPositions.length; index++) {
      const number = fields.numbers[numericPositions[index]];
      numbers[index][row] = number;
      if (Number.isNaN(number)) this.addUnparsedCell(index, row, fields.text(numericPositions[index]));
    }
  }

  /** In the file's order, and in memory that threads share. */
  columns(): (Block[] | NumericColumn)[] {
    const columns: (Block[] | NumericColumn)[] = [];
    for (const [index, position] of this.textPositions.entries()) columns[position] = this.stores[index].blocks;
    for (const [index, position] of this.numericPositions.entries())
      columns[position] = { numbers: this.numbers[index], nonNumericCells: this.nonNumericCells[index] };
    return columns;
  }

  private addUnparsedCell(index: number, row: number, text: string): void {
    const number = parseDecimal(this.layout.decimalComma ? swapDecimalMark(text) : text);
    if (number !== undefined) this.numbers[index][row] = number;
    else if (text) this.nonNumericCells[index][row] = text;
  }
}
