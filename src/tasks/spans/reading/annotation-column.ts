import type { InputError, QuickFix } from "../../../core/errors.ts";
import type { ExampleRoles, ModelRoles } from "../../../core/roles.ts";
import type { SourceLocation } from "../../../core/source-location.ts";
import type { Examples, ModelSource } from "../../../data/types.ts";

/** As a file gives it: in code points, with `end` exclusive. */
export interface RawSpan {
  start: number;
  end: number;
  type: string;
  text?: string;
}

/** An empty list could be either, and counts as spans. */
export type RawAnnotation = { tags: readonly string[] } | { spans: readonly RawSpan[] };

/** The tags of row r are `indexes[offsets[r] .. offsets[r + 1]]`, as indexes into `rawTags`, not all of which need occur. */
export interface EncodedTags {
  rawTags: readonly string[];
  offsets: ArrayLike<number>;
  indexes: Int32Array;
}

/** One column of gold or predictions, from any format, by the examples' rows. */
export interface AnnotationColumn {
  /** The display name of its file. */
  name: string;
  count: number;
  /** Undefined if it is missing. This and `getWords` throw an `ExampleError` for a cell that cannot be parsed. */
  getAnnotation(row: number): RawAnnotation | undefined;
  getWords(row: number): readonly string[] | undefined;
  getText(row: number): string | undefined;
  /** The same as `getAnnotation` returns, where the reader already has tags for every row in this form. */
  encodedTags?: EncodedTags;
  /** Present where the file names its sentences or documents. */
  ids?: readonly (string | null)[];
  getLocation(row: number, token?: number): Promise<SourceLocation>;
  createInputError(row: number, error: ExampleError): Promise<InputError>;
}

export interface ModelColumn {
  source: ModelSource;
  predictions: AnnotationColumn;
  roles: ModelRoles;
}

/** An experiment's files, with the columns that matter picked out. */
export interface ExperimentColumns {
  gold: AnnotationColumn;
  roles: ExampleRoles;
  models: ModelColumn[];
  /** `texts` are the texts that the spans' offsets refer to. */
  examples(texts: readonly string[]): Promise<Examples>;
}

/** An error in one example. `AnnotationColumn.createInputError` adds the file and the line. */
export class ExampleError extends Error {
  readonly token?: number;
  readonly fix?: QuickFix;

  constructor(reason: string, token?: number, fix?: QuickFix) {
    super(reason);
    this.token = token;
    this.fix = fix;
  }
}
