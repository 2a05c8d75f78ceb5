import { createLazy, getOrInsertComputed } from "../../core/collections/memoization.ts";
import { findColumn } from "../joining/column-names.ts";
import { SAMPLE_SIZE } from "../tables/column.ts";
import type { Cell, Table } from "../types.ts";
import { foldLabel } from "../values/labels.ts";
import { hasListPrefix, parseListItems } from "../values/lists.ts";
import { parseAnyNumber } from "../values/numbers.ts";
import { getNameHints, type NameHints } from "./name-hints.ts";

const MAX_SAMPLE_ROWS = 400;
/** A wider table is profiled on its first rows, which are already in memory. */
const MAX_SPREAD_COLUMNS = 200;
const MAX_CELL_LENGTH = 2000;
/** What datasets and PyTorch write where there is no gold. */
const placeholders = ["-1", "-100"];

/** `integer` includes booleans, and `list` includes dicts. */
export type ValueType = "empty" | "integer" | "fraction" | "string" | "list";

/** Converts a cell to the label that it stands for, under the experiment's `labels`. */
export type LabelReader = (cell: string) => string;

/** What a sample shows about one column. Each property is computed when first read. */
export class ColumnProfile {
  readonly name: string;
  readonly hints: NameHints;
  readonly cells: readonly Cell[];
  private readonly readLabel: LabelReader;
  private readonly keyByCell = new Map<string, string>();

  constructor(name: string, cells: readonly Cell[], readLabel: LabelReader) {
    this.name = name;
    this.hints = getNameHints(name);
    this.cells = cells;
    this.readLabel = readLabel;
  }

  /** A canonical key that is equal for equal labels. */
  toKey(cell: string): string {
    return foldLabel(this.readLabel(cell.slice(0, MAX_CELL_LENGTH)));
  }

  /** `toKey` for the sample's own values, most of which repeat. */
  private toCachedKey(cell: string): string {
    return getOrInsertComputed(this.keyByCell, cell, () => this.toKey(cell));
  }

  /** The key of each cell; undefined where it is missing. */
  readonly getKeys = createLazy((): (string | undefined)[] =>
    this.cells.map((cell) => this.toCachedKey(cell ?? "") || undefined),
  );

  /** NaN where a cell is not a number. */
  readonly getNumbers = createLazy((): number[] =>
    this.cells.map((cell) => parseAnyNumber(cell) ?? parseAnyNumber(this.toCachedKey(cell ?? "")) ?? NaN),
  );

  /** By label, its proportion of the sample. A list contributes each of its items. */
  readonly getProportions = createLazy((): Map<string, number> => {
    const labels =
      this.getType() === "list"
        ? this.cells.flatMap((cell) => parseListItems(cell ?? "") ?? []).map((item) => this.toCachedKey(item))
        : this.getKeys().filter((key) => key !== undefined);
    const proportions = new Map<string, number>();
    for (const label of labels) proportions.set(label, (proportions.get(label) ?? 0) + 1 / labels.length);
    return proportions;
  });

  /** The type of most cells. An invalid value does not change it: that is reported, with its line, when the column is read. */
  readonly getType = createLazy((): ValueType => {
    const nonMissing = this.cells.filter((cell) => cell !== null && !Number.isNaN(parseAnyNumber(cell)));
    if (nonMissing.length === 0) return this.cells.some((cell) => cell?.trim()) ? "string" : "empty";
    const numbers = this.getNumbers().filter((number) => !Number.isNaN(number));
    if (2 * numbers.length >= nonMissing.length) return numbers.some((number) => number % 1) ? "fraction" : "integer";
    const lists = nonMissing.filter((cell) => hasListPrefix(cell ?? "") && hasListPrefix(this.toCachedKey(cell ?? "")));
    return 2 * lists.length >= nonMissing.length ? "list" : "string";
  });

  get isNumeric(): boolean {
    return this.getType() === "integer" || this.getType() === "fraction";
  }

  get labelCount(): number {
    return this.getProportions().size;
  }

  get isBinary(): boolean {
    const labels = [...this.getProportions().keys()].filter((label) => !placeholders.includes(label));
    return this.getType() !== "fraction" && labels.length <= 2;
  }

  /** Whether the values are fractions within 0..1. */
  get isUnitInterval(): boolean {
    return this.getType() === "fraction" && !this.getNumbers().some((number) => number < 0 || number > 1);
  }

  /** Whether most cells differ from all the others. */
  get isMostlyDistinct(): boolean {
    return 2 * new Set(this.cells).size > this.cells.length;
  }
}

/** A table with a profile of each column. The profiles of joined tables sample the same examples, in the same order. */
export interface TableProfile {
  table: Table;
  /** By name, for the columns that may take a role. */
  columns: ReadonlyMap<string, ColumnProfile>;
}

/** The column of this name, in any letter case. */
export function findProfile({ table, columns }: TableProfile, name: string): ColumnProfile | undefined {
  return columns.get(name) ?? columns.get(findColumn(table.columns, [name]) ?? "");
}

/** Rows spread over the whole table, because the first rows of a sorted file show one label only. */
export function selectSampleRows({ rowCount, columns }: Table): number[] {
  const isWide = columns.length > MAX_SPREAD_COLUMNS;
  const count = Math.min(rowCount, isWide ? SAMPLE_SIZE : MAX_SAMPLE_ROWS);
  const step = isWide ? 1 : rowCount / count;
  // The offset within each step varies, so that labels which repeat in a cycle are all seen.
  const getOffset = (index: number): number => Math.floor(((index * 0.618034) % 1) * Math.floor(step));
  return Array.from({ length: count }, (_, index) => Math.floor(index * step) + getOffset(index));
}

/** A row of -1 gives missing cells. `columns` may include paths into JSON. */
export async function profileTable(
  table: Table,
  rows: readonly number[],
  readLabel: LabelReader,
  columns: readonly (string | undefined)[] = table.roleColumns,
): Promise<TableProfile> {
  const names = [...new Set(columns)].filter((name) => name !== undefined);
  const validRows = rows.map((row) => Math.max(row, 0));
  const fetched = validRows.every((row) => row < SAMPLE_SIZE) ? undefined : await table.cells(validRows, names);
  const profiles = names.map((name, columnIndex) => {
    const getCell = (row: number, index: number): Cell =>
      row < 0 ? null : ((fetched ? fetched[index][columnIndex] : table.sample(name)[row]) ?? null);
    return new ColumnProfile(name, rows.map(getCell), readLabel);
  });
  return { table, columns: new Map(profiles.map((profile) => [profile.name, profile])) };
}

/** The profile of a column's first cells, for a check that involves no other table. */
export function profileFirstRows(table: Table, column: string): ColumnProfile {
  return new ColumnProfile(column, table.sample(column), (cell) => cell);
}
