import { unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { type Diagnostic, InputError } from "../../core/errors.ts";
import type { DataFile } from "../files/data-file.ts";
import { isKnownName } from "../joining/column-names.ts";
import { limits } from "../limits.ts";
import { formatCountWithNoun, formatList, quoteValue } from "../message-format.ts";
import { MemoryColumn, type Value } from "../tables/memory-column.ts";
import { checkSize, type TableParts } from "../tables/table.ts";
import { formatTimestamp } from "../values/dates.ts";
import { findHeaderIndex } from "./delimited/layout.ts";
import type { TableContext } from "./table-context.ts";

type Row = readonly unknown[];

interface Sheet {
  sheet: string;
  data: readonly Row[];
}

/** The addresses, such as `C2`, of the formulas that have no cached value, by the path of the sheet in the archive. */
type UncalculatedCells = Map<string, string[]>;

/** One sheet of an Excel workbook: `context.sheet`, or else the only one that has data. */
export async function readXlsx(file: DataFile, context: TableContext): Promise<TableParts> {
  const { sheets, uncalculated } = await parseWorkbook(file);
  const selected = selectSheet(file, sheets, context.sheet);
  const name = context.sheet === undefined ? file.name : `${file.name}#${context.sheet}`;
  const records = selected.data.flatMap((cells, index) => (hasValues(cells) ? { cells, rowNumber: index + 1 } : []));
  if (records.length === 0) throw file.createInputError(`the sheet ${quoteValue(selected.sheet)} is empty.`);
  const formatRow = (cells: Row): string[] => cells.map((cell) => String(convertCell(cell) ?? ""));
  const sample = records.slice(0, 200).map(({ cells }) => formatRow(cells));
  const headerIndex = findHeaderIndex(sample, context.namedColumns);
  const header = records[headerIndex].cells;
  const rows = records
    .slice(headerIndex + 1)
    .filter(({ cells }) => !cells.every((cell, index) => cell === header[index]));
  checkSize(name, rows.length, header.length);

  const names = formatRow(header);
  // The libraries that write formulas without calculating them number the sheets' files in order.
  const addresses = uncalculated.get(`xl/worksheets/sheet${sheets.indexOf(selected) + 1}.xml`) ?? [];
  return {
    file: file.path,
    name,
    rowCount: rows.length,
    columns: names.map((column, index) => [
      column,
      new MemoryColumn(rows.map(({ cells }) => convertCell(cells[index]))),
    ]),
    getOrigin: async (row) => ({ file: { path: file.path, name }, rowNumber: rows[row].rowNumber }),
    warnings: checkFormulas(file, addresses, rows.length),
  };
}

async function parseWorkbook(file: DataFile): Promise<{ sheets: Sheet[]; uncalculated: UncalculatedCells }> {
  const bytes = await file.bytes();
  try {
    const uncalculated = inspectArchive(file, bytes);
    const sheets = await readWorkbook(new Blob([bytes as Uint8Array<ArrayBuffer>]), { trim: false, parseNumber });
    return { sheets, uncalculated };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw file.createInputError(
      `the Excel workbook or zip archive is truncated or damaged (${(error as Error).message}).`,
    );
  }
}

/** Applies the size limits before the workbook is parsed, and finds its uncalculated formulas. */
function inspectArchive(file: DataFile, bytes: Buffer): UncalculatedCells {
  const sizes = new Map<string, number>();
  unzipSync(bytes, { filter: ({ name, originalSize }) => !sizes.set(name, originalSize) });
  if (sizes.has("xl/workbook.bin"))
    throw file.createInputError("this is a binary Excel workbook (.xlsb). Save it as .xlsx.");
  if (!sizes.has("xl/workbook.xml"))
    throw file.createInputError(
      `this is a zip archive of ${formatList([...sizes.keys()])}, not an Excel workbook. Extract it.`,
    );
  file.checkExpansion([...sizes.values()].reduce((sum, size) => sum + size, 0));
  if ([...sizes.values()].some((size) => size > limits.wholeFile))
    throw file.createInputError(
      `a sheet is longer than the limit of ${formatCountWithNoun(limits.wholeFile, "character")}. Save it as CSV.`,
    );

  const readEntry = (path: string): string => {
    const entry = unzipSync(bytes, { filter: ({ name }) => name === path })[path];
    return Buffer.from(entry.buffer, entry.byteOffset, entry.length).toString("latin1");
  };
  // openpyxl leaves a formula's value empty. XlsxWriter stores 0, and asks for a calculation on load.
  const placeholder = /fullCalcOnLoad="(1|true)"/.test(readEntry("xl/workbook.xml")) ? "0?" : "";
  const formula = new RegExp(
    `<c r="([A-Z]+\\d+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v>${placeholder}</v>)?</c>`,
    "g",
  );
  const uncalculated: UncalculatedCells = new Map();
  for (const path of sizes.keys()) {
    if (!/^xl\/worksheets\/[^/]+\.xml$/.test(path)) continue;
    const xml = readEntry(path);
    checkCellCount(file, xml);
    uncalculated.set(path, xml.includes("<f") ? Array.from(xml.matchAll(formula), ([, address]) => address) : []);
  }
  return uncalculated;
}

/** The parser fills the whole rectangle of a sheet, so one distant cell can exhaust the memory. */
function checkCellCount(file: DataFile, xml: string): void {
  let [rowCount, lastColumn] = [0, ""];
  for (const [, column, row] of xml.matchAll(/<c r="([A-Z]{1,3})(\d+)"[^>]*(?<!\/)>/g)) {
    rowCount = Math.max(rowCount, Number(row));
    if (column.length > lastColumn.length || (column.length === lastColumn.length && column > lastColumn))
      lastColumn = column;
  }
  const columnCount = [...lastColumn].reduce((count, letter) => 26 * count + letter.charCodeAt(0) - 64, 0);
  if (rowCount * columnCount > limits.sheetCells) {
    const range = `A1:${lastColumn}${rowCount}`;
    throw file.createInputError(
      `a sheet spans ${range}, which is over the limit of ${formatCountWithNoun(limits.sheetCells, "cell")}.`,
    );
  }
}

/** A column of uncalculated formulas is an error. A few, such as a row of totals, are a warning. */
function checkFormulas(file: DataFile, addresses: readonly string[], rowCount: number): Diagnostic[] {
  const describeCells = (cells: readonly string[]): string =>
    `the workbook stores no calculated value for ${formatCountWithNoun(cells.length, "formula")}, starting at ${cells[0]}. Open it in a spreadsheet program and save it.`;
  const columns = Map.groupBy(addresses, (address) => address.replace(/\d+$/, ""));
  const column = [...columns.values()].find((cells) => cells.length > rowCount / 2);
  if (column) throw file.createInputError(describeCells(column));
  return addresses.length > 0 ? [file.createInputError(describeCells(addresses)).diagnostic] : [];
}

function selectSheet(file: DataFile, sheets: readonly Sheet[], requested: string | undefined): Sheet {
  const listNames = (list: readonly Sheet[]): string => formatList(list.map(({ sheet }) => sheet));
  if (requested !== undefined) {
    const match = sheets.find(({ sheet }) => sheet.toLowerCase() === requested.toLowerCase());
    if (!match)
      throw file.createInputError(`there is no sheet ${quoteValue(requested)}. The sheets are ${listNames(sheets)}.`);
    return match;
  }
  const populated = sheets.filter(({ data }) => data.filter(hasValues).length > 1);
  const tables = populated.every(isProse) ? populated : populated.filter((sheet) => !isProse(sheet));
  if (tables.length === 1) return tables[0];
  if (tables.length === 0) throw file.createInputError("no sheet has a header and a row of data.");
  const example = JSON.stringify(`${file.name}#${tables[0].sheet}`);
  throw file.createInputError(
    `the sheets ${listNames(tables)} have data. Add one to the path, on the command line or in an experiment file: ${example}.`,
  );
}

/** Whether a sheet is a cover or a "Read me": a cell per row, most of them sentences, and no column name on top. */
function isProse({ data }: Sheet): boolean {
  const rows = data.filter(hasValues).map((cells) => cells.filter((cell) => cell !== null));
  if (rows.some((cells) => cells.length > 1) || isKnownName(String(rows[0][0]), [])) return false;
  return (
    rows.filter(([cell]) => typeof cell === "string" && cell.trim().split(/\s+/).length > 2).length >= rows.length / 2
  );
}

function hasValues(cells: Row): boolean {
  return cells.some((cell) => cell !== null && (typeof cell !== "string" || cell.trim() !== ""));
}

/** An integer that a double cannot hold keeps its digits. */
function parseNumber(text: string): number | string {
  return /^-?\d{16,}$/.test(text) ? text : Number(text);
}

function convertCell(cell: unknown): Value {
  // A date is stored as a fraction of a day, which is not exact.
  if (cell instanceof Date) return formatTimestamp(Math.round(cell.getTime() / 10) * 10);
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  return (cell ?? null) as Value;
}
