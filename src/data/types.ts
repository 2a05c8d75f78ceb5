import type { Mask, Rows } from "../core/collections/rows.ts";
import type { Diagnostic, InputError, QuickFix } from "../core/errors.ts";
import type { Categories, Field } from "../core/query/field.ts";
import type { Roles } from "../core/roles.ts";
import type { SourceLocation } from "../core/source-location.ts";
import type { DataFile } from "./files/data-file.ts";
import type { ModelSettings, Settings } from "./settings.ts";

/** An experiment file, or the experiment that some data files imply. */
export interface Experiment {
  name: string;
  /** Absent for data files opened with no set-up. */
  file?: string;
  /** What the paths in `settings` are relative to. */
  directory: string;
  settings: Settings;
  /** With the short form and globs expanded. Empty where the models are in the examples file. */
  models: readonly ModelSource[];
  /** The base directories of the globs in `models`. */
  watchedDirectories?: readonly string[];
  /** If true, a predictions file with no ids and too few rows is read as still being written, instead of rejected. */
  allowsPartialFiles?: boolean;
  /** Those of the task that `settings` name or imply, if any. */
  readingOptions?: ReadingOptions;
  /** The task to suggest where several columns of 0 and 1 could each be the gold. */
  labelColumnsTask?: string;
}

/** What a task declares about its tables. Each is false by default. */
export interface ReadingOptions {
  /** A cell may be a list, so a JSON object of lists may be one record instead of a column per key. */
  hasListCells?: boolean;
  /** The gold and the predictions may be one numeric column per label, which the task selects itself. */
  hasLabelColumns?: boolean;
  /** The task scores nothing, so two columns that agree are not an unnamed gold and prediction. */
  isUnscored?: boolean;
}

export interface ModelSource extends ModelSettings {
  name: string;
}

/** A value as text, a nested one as JSON, or null where it is missing. */
export type Cell = string | null;

/** Several numbers a row, as an array per position or name. */
export interface Vectors {
  arrays: Float64Array[];
  names?: string[];
}

/** Texts as UTF-8, end to end, in memory that a worker thread can read. Row r is `bytes[offsets[r] .. offsets[r + 1]]`. */
export interface PackedTexts {
  bytes: Uint8Array;
  offsets: Uint32Array;
}

/** Which rows hold the same cell: a code per row, -1 where it is missing, and the first row of each code. */
export interface Groups {
  codes: Int32Array;
  firstRows: ArrayLike<number>;
}

/**
 * A snapshot of a file's rows, which later writes to the file do not change. Whole columns are fetched once and shared,
 * so callers must not write to them.
 */
export interface Table {
  readonly file: string;
  /** What messages call the file. */
  readonly name: string;
  readonly rowCount: number;
  readonly columns: readonly string[];
  /** Those that can take a role by their name: all but the ones that the format declares to be metadata. */
  readonly roleColumns: readonly string[];
  /** A column's first cells, to recognise what it holds. */
  sample(column: string): readonly Cell[];
  /** NaN where missing. Throws an `InputError` with the line of any other non-numeric cell. */
  numbers(column: string): Promise<Float64Array>;
  categories(column: string): Promise<Categories>;
  texts(column: string): Promise<Cell[]>;
  /** For each of `rows`, in that order, its cells in `columns`. */
  cells(rows: ArrayLike<number>, columns: readonly string[]): Promise<Cell[][]>;
  /** Where a row starts. Formats without lines give the file alone. */
  getLocation(row: number): Promise<SourceLocation>;
  /** An error with the file name, the row's line number and an excerpt of that line. */
  createInputError(row: number, reason: string, fix?: QuickFix): Promise<InputError>;
  /** Names that the header has more than once. The later columns have their position added. */
  readonly duplicateColumns: ReadonlySet<string>;
  /** Like `categories`, without fetching the values. */
  groups(column: string): Promise<Groups>;
  /** A column of lists or dicts of numbers, all of one shape, where it can be read without parsing each cell. */
  vectors(column: string): Promise<Vectors | undefined>;
  search(column: string, match: TextSearch["match"], value: string): Promise<Mask>;
  order(column: string): Promise<Rows>;
  /** Undefined unless that is quicker than packing `texts`. */
  packedTexts(column: string): Promise<PackedTexts | undefined>;
  /** A column's kind, where the format states it. */
  getKind(column: string): MetadataColumn["kind"] | undefined;
  taggedRanges(row: number): TaggedRange[];
  /** Adds a column of the values at path `steps` in the cells of `column`. Returns its name, or undefined if no cell has the path. */
  extractNestedColumn(column: string, steps: readonly string[]): Promise<string | undefined>;
  slice(start: number, end: number): Promise<Table>;
  /** A copy of `rows`, in that order, with only `columns`. */
  select(rows: ArrayLike<number>, columns: readonly string[]): Promise<Table>;
}

export interface MetadataColumn {
  name: string;
  /** A tree is bracketed text, and a feature vector a JSON object of names and values. */
  kind: "category" | "number" | "date" | "text" | "tree" | "features";
}

/** A span of the text that the data itself marks, in UTF-16 offsets. */
export interface TaggedRange {
  start: number;
  end: number;
  tag: string;
}

export interface TextSearch {
  /** A substring or a whole word, in any case; or the whole value, exactly. */
  match: "substring" | "word" | "exact";
  value: string;
  /** A metadata column's name, or a role. */
  within: { column: string } | "text" | "id";
}

/** What every task has of its examples: ids, text and metadata. Without `rows`, a method covers all rows. */
export interface Examples {
  readonly count: number;
  readonly textColumns: readonly string[];
  /** The time column is also among the metadata. */
  readonly timeColumn?: string;
  readonly metadata: readonly MetadataColumn[];
  /** The column that identifies the examples. Absent without one, and for an index that only numbers the rows. */
  readonly idColumn?: string;
  /** Row numbers, from 0, where the data has no ids. */
  ids(rows?: ArrayLike<number>): Promise<string[]>;
  findRow(id: string): Promise<number | undefined>;
  /** Several text columns are joined by a blank line. `limit` truncates each text to that many characters. */
  texts(rows?: ArrayLike<number>, options?: { column?: string; limit?: number }): Promise<string[]>;
  /** All the texts, or all cells of `column`, with no string per row. */
  packedTexts(column?: string): Promise<PackedTexts>;
  taggedRanges(rows: ArrayLike<number>): Promise<TaggedRange[][]>;
  /** Each row's metadata, parallel to `metadata`. */
  cells(rows: ArrayLike<number>): Promise<Cell[][]>;
  field(column: string): Promise<Field>;
  search(search: TextSearch): Promise<Mask>;
  /** All rows, in ascending order of their id, their text or a metadata column. */
  order(by: TextSearch["within"]): Promise<Rows>;
  getLocation(row: number): Promise<SourceLocation>;
}

/**
 * The only access to the user's files during a load. Paths are as in the experiment file. It applies `encodings`,
 * decompression, the limits and `allowedDirectories`, and records every path so that the editor can watch it.
 */
export interface Reader {
  readonly experiment: Experiment;
  /** The files and directories that the result depends on, including those that were missing. */
  readonly paths: ReadonlySet<string>;
  readonly warnings: readonly Diagnostic[];
  warn(warning: Diagnostic): void;
  /** The absolute path, which is now among `paths`. */
  locate(path: string): string;
  /** The file itself, to read it by lines and to create errors with a line number. */
  file(path: string): DataFile;
  /** The start of a file as text, to recognise its format. Empty for a directory, a glob or a binary file. */
  readHead(path: string): Promise<string>;
  text(path: string): Promise<string>;
  /** The text in chunks, for files too large to hold twice. */
  stream(path: string): AsyncIterable<string>;
  bytes(path: string): Promise<Uint8Array>;
  /** Any table format, a glob of tables, the example XML, or a directory of documents. Read once per load. */
  table(path: string): Promise<Table>;
  /** Caches the result of `compute`, and its warnings, while the files or directories at `paths` are unchanged. */
  getOrCompute<Value>(key: string, paths: readonly string[], compute: () => Promise<Value>): Promise<Value>;
  /** Frees the tables that no later load uses. */
  close(): Promise<void>;
}

/** A model's table, paired with the examples. */
export interface JoinedModel {
  source: ModelSource;
  /** Absent for a model that Offdiag scores itself, or that has only a scores file. */
  table?: Table;
  predictionColumn?: string;
  /** For each example its row in `table`, or -1. Absent where the rows already agree. */
  rowInTable?: Int32Array;
  /** The columns of `table` that could hold this model's scores: those with no other role. */
  unusedColumns: readonly string[];
  /** The model's own `scores` file, whose rows are in the examples' order. */
  scoresTable?: Table;
}

/** The tables of an experiment, with their roles found and their rows paired. */
export interface JoinedTables {
  table: Table;
  goldColumn?: string;
  models: JoinedModel[];
  roles: Roles;
  /** `usedColumns` are further columns that the task read. They are excluded from the metadata. */
  examples(usedColumns?: readonly string[]): Promise<Examples>;
}
