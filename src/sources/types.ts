import type { LineLocation } from "../core/source-location.ts";

/** The source location of the literal text of a feature name. */
export interface Site extends LineLocation {
  /** The name's pattern, with `{}` for each computed part: `word={}`. */
  pattern: string;
}

export interface SourceScope {
  /** The experiment's directory. */
  directory: string;
  /** The experiment's `sources`. Defaults to the code under `directory`, or under `workspace` if there is none. */
  globs?: readonly string[];
  workspace?: readonly string[];
  /** In an untrusted workspace, nothing outside these directories is read. */
  allowedDirectories?: readonly string[];
}

/** An index of the feature-name patterns in a set of source files. */
export interface SourceIndex {
  /** Finds the files in scope, and parses those that are new or changed on disk. */
  refresh(scope: SourceScope): Promise<void>;
  /** Uses an editor's unsaved `text` for `file`, or the disk if it is undefined. Returns whether `file` is in scope. */
  edit(file: string, text?: string): Promise<boolean>;
  readonly files: readonly string[];
  /** The text of a file in scope: with unsaved edits, and as saved on disk. Of a notebook, only its Python code. */
  getText(file: string, cell?: number): string | undefined;
  getSavedText(file: string): string | undefined;
  /** Increments whenever a site may have moved. */
  readonly revision: number;
  /** Returns each name's most specific sites: one, several tied ones, or none. Equal results are the same array. */
  trace(names: readonly string[]): (readonly Site[])[];
  /** Returns the `traced` sites, plus those in their files that appear to create features but have no traced name. */
  getFeatureSites(traced: Iterable<Site>): Site[];
}
