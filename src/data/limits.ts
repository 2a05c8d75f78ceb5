/** Input that exceeds one of these limits is rejected immediately. Each is well above normal use. */
export const limits = {
  rows: 50_000_000,
  columns: 20_000,
  labels: 10_000,
  /** Rows times scored labels, for one model. */
  scores: 1_000_000_000,
  /** Characters in one row of a table, and so in one cell. */
  rowLength: 32_000_000,
  /** Rows times columns of a sheet of a workbook. */
  sheetCells: 50_000_000,
  /** Levels of JSON, XML or a Python literal. */
  nesting: 100,
  /** Files in a directory or glob. */
  files: 1_000_000,
  /** Characters in a file that is read in one piece, such as a JSON document. */
  wholeFile: 500_000_000,
  /** The maximum decompression ratio of a file or workbook whose output exceeds 100 MB. */
  expansion: 300,
} as const;
