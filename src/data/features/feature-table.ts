import { InputError } from "../../core/errors.ts";
import type { FeatureData, FeatureMatrix } from "../../core/features.ts";
import type { Categories } from "../../core/query/field.ts";
import { readNpyArray } from "../formats/npy.ts";
import { findColumn, roleNames } from "../joining/column-names.ts";
import { IdIndex } from "../joining/id-matching.ts";
import { checkIds } from "../joining/pairing.ts";
import { formatCountWithNoun, quoteValue } from "../message-format.ts";
import { checkSize, INDEX } from "../tables/table.ts";
import type { Examples, ModelSource, Reader, Table } from "../types.ts";
import { areNumbers } from "../values/numbers.ts";

/** The values of one feature column, in the examples' order. A missing value is NaN, or the code -1. */
type FeatureColumn = Float64Array | Categories;

export interface AlignedTable {
  table: Table;
  /** The columns other than the id and the index. */
  columnNames: string[];
  /** For each example, its row in `table`, or -1. */
  rowInTable: Int32Array;
}

function listIdNames(reader: Reader, source: ModelSource, examples: Examples): string[] {
  const configuredNames = [source.columns?.id, reader.experiment.settings.columns?.id, examples.idColumn];
  return [...configuredNames.filter((name) => name !== undefined), "id", ...roleNames.id];
}

/** Joins the table at `path` to the examples: by id if both have one, and otherwise in order. */
export async function readAlignedTable(
  reader: Reader,
  path: string,
  source: ModelSource,
  examples: Examples,
): Promise<AlignedTable> {
  const table = await reader.table(path);
  const createError = (reason: string): InputError => new InputError(`${table.name}: ${reason}`, { file: table.file });
  const idColumn = findColumn(table.columns, [...listIdNames(reader, source, examples), INDEX]);
  const columnNames = table.columns.filter((name) => name !== idColumn && name !== INDEX);
  if (columnNames.length === 0) throw createError("it has no feature columns.");

  if (idColumn !== undefined) {
    const isIndex = idColumn === INDEX || examples.idColumn === INDEX;
    const rowInTable = new IdIndex(await table.texts(idColumn)).findRows(await examples.ids());
    const missingCount = rowInTable.reduce((count, row) => count + Number(row < 0), 0);
    if (examples.idColumn === undefined) {
      if (missingCount === 0 && rowInTable.some((row, example) => row !== example))
        throw createError("its ids are row numbers in another order, and the examples have no ids. Add an id to both.");
    } else if (!isIndex || missingCount === 0) {
      await checkIds(table, idColumn);
      if (missingCount === examples.count)
        throw createError(
          `it shares no id with the examples: its first is ${quoteValue(table.sample(idColumn)[0] ?? "")}.`,
        );
      if (missingCount > 0)
        reader.warn(createError(`it has no row for ${formatCountWithNoun(missingCount, "example")}.`).diagnostic);
      return { table, columnNames, rowInTable };
    }
  }
  if (table.rowCount !== examples.count) {
    throw createError(
      `it has ${formatCountWithNoun(table.rowCount, "row")} for ${formatCountWithNoun(examples.count, "example")}. Without ids on both sides, rows are paired in order.`,
    );
  }
  return { table, columnNames, rowInTable: Int32Array.from({ length: examples.count }, (_, row) => row) };
}

export function alignNumbers(numbers: Float64Array, rowInTable: Int32Array): Float64Array {
  const aligned = new Float64Array(rowInTable.length);
  for (let row = 0; row < aligned.length; row++) aligned[row] = rowInTable[row] < 0 ? NaN : numbers[rowInTable[row]];
  return aligned;
}

/** Names the columns of an array as scikit-learn does. */
function createColumnNames(columnCount: number): string[] {
  return Array.from({ length: columnCount }, (_, index) => `x${index}`);
}

export async function readFeatureTable(
  reader: Reader,
  path: string,
  source: ModelSource,
  examples: Examples,
): Promise<FeatureData> {
  const alignedTable = await readAlignedTable(reader, path, source, examples);
  const columns = new Map<string, FeatureColumn>();
  for (const name of alignedTable.columnNames) columns.set(name, await readFeatureColumn(alignedTable, name));
  return createFeatureData(columns, examples.count);
}

export async function readFeatureArray(reader: Reader, path: string, examples: Examples): Promise<FeatureData> {
  const file = reader.file(path);
  const { shape, getItem } = await readNpyArray(file);
  const [rowCount, columnCount = 1] = shape;
  if (shape.length > 2 || rowCount !== examples.count) {
    throw file.createInputError(
      `the array's shape is (${shape.join(", ")}), but (${examples.count}, features) is expected.`,
    );
  }
  checkSize(file.name, rowCount, columnCount);
  const columns = createColumnNames(columnCount).map((name, column): [string, FeatureColumn] => [
    name,
    new Float64Array(rowCount).map((_, row) => getItem(row, column)),
  ]);
  return createFeatureData(new Map(columns), rowCount);
}

async function readFeatureColumn({ table, rowInTable }: AlignedTable, name: string): Promise<FeatureColumn> {
  if (name === "features" && /^[[{]/.test(table.sample(name)[0] ?? ""))
    throw await table.createInputError(0, 'nested "features" require JSON Lines. A table needs a column per feature.');
  if (areNumbers(table.sample(name)) || table.sample(name).every((cell) => !cell)) {
    try {
      return alignNumbers(await table.numbers(name), rowInTable);
    } catch (error) {
      // A column with text after the sampled rows is categorical.
      if (!(error instanceof InputError) || areNumbers(await table.texts(name))) throw error;
    }
  }
  const { codes: tableCodes, values } = await table.categories(name);
  const codes = rowInTable.map((row) => (row < 0 || !values[tableCodes[row]] ? -1 : tableCodes[row]));
  if (!values.every((value) => /^(true|false|)$/i.test(value))) return { codes, values };
  const numberByCode = values.map((value) => Number(value.toLowerCase() === "true"));
  return Float64Array.from(codes, (code) => (code < 0 ? NaN : numberByCode[code]));
}

function createFeatureData(columns: ReadonlyMap<string, FeatureColumn>, rowCount: number): FeatureData {
  const numberColumns = new Map<string, Float64Array>();
  for (const [name, column] of columns) if (column instanceof Float64Array) numberColumns.set(name, column);
  return {
    features: buildMatrix(columns, rowCount),
    columnNames: [...columns.keys()],
    numberColumns,
    sources: new Map(),
  };
}

/** A number other than 0 is an entry under its column's name, and a category is the entry `name=value` with value 1. */
function buildMatrix(columns: ReadonlyMap<string, FeatureColumn>, rowCount: number): FeatureMatrix {
  const offsets = new Uint32Array(rowCount + 1);
  for (const column of columns.values()) {
    for (let row = 0; row < rowCount; row++)
      if (column instanceof Float64Array ? column[row] : column.codes[row] >= 0) offsets[row + 1]++;
  }
  for (let row = 0; row < rowCount; row++) offsets[row + 1] += offsets[row];

  const names: string[] = [];
  const codes = new Int32Array(offsets[rowCount]);
  const values = new Float64Array(offsets[rowCount]);
  const nextEntries = offsets.slice();
  function addEntry(row: number, code: number, value: number): void {
    codes[nextEntries[row]] = code;
    values[nextEntries[row]++] = value;
  }
  for (const [name, column] of columns) {
    const firstCode = names.length;
    if (column instanceof Float64Array) {
      names.push(name);
      for (let row = 0; row < rowCount; row++) if (column[row]) addEntry(row, firstCode, column[row]);
    } else {
      for (const value of column.values) names.push(`${name}=${value}`);
      for (let row = 0; row < rowCount; row++)
        if (column.codes[row] >= 0) addEntry(row, firstCode + column.codes[row], 1);
    }
  }
  return { names, offsets, codes, values };
}
