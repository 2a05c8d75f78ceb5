/** A position in one of the user's files. */
export interface SourceLocation {
  /** An absolute path, unless the type that has the location says otherwise. */
  file: string;
  /** Counted from 1. Without it, the location is the whole file. */
  line?: number;
  /** In a notebook, the index of the cell, counted from 0. `line` then counts from the start of that cell. */
  cell?: number;
  /** The location of a feature was inferred from a weak match, and may be wrong. */
  isCandidate?: boolean;
}

/** A location whose line is known. */
export interface LineLocation extends SourceLocation {
  line: number;
}

/** Returns the text that follows a file name and a colon: `42`, or `cell 7:4` in a notebook, with cells from 1. */
export function formatLinePosition({ cell, line }: Pick<LineLocation, "cell" | "line">): string {
  return cell === undefined ? String(line) : `cell ${cell + 1}:${line}`;
}

/** Returns a copy of `location` without the properties of its subtype. */
export function toLineLocation({ file, cell, line }: LineLocation): LineLocation {
  return cell === undefined ? { file, line } : { file, cell, line };
}
