import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import type { LineLocation } from "../../core/source-location.ts";
import { tryStat } from "../../data/files/paths.ts";
import type { SourceIndex } from "../../sources/types.ts";

/** A copy or a checkout writes code and results within this long of each other, in any order. */
const MTIME_TOLERANCE_MS = 10_000;

interface SavedFile {
  lines: string[];
  isOlder: boolean;
}

/** The saved code at the time a features file was first read, which approximates the code that wrote that file. */
export class SourceSnapshot {
  private readonly files = new Map<string, SavedFile>();
  private readonly featuresFile: string;

  constructor(featuresFile: string) {
    this.featuresFile = featuresFile;
  }

  captureFile(index: SourceIndex, file: string): SavedFile {
    return getOrInsertComputed(this.files, file, () => {
      const text = index.getSavedText(file);
      const isOlder =
        text !== undefined && getModifiedTime(file) < getModifiedTime(this.featuresFile) + MTIME_TOLERANCE_MS;
      return { lines: splitTrimmedLines(text), isOlder };
    });
  }

  /** Whether a line was there for the run. Undefined if its file had changed before it was first seen. */
  hasRun(index: SourceIndex, { file, cell, line }: LineLocation): boolean | undefined {
    const { lines, isOlder } = this.captureFile(index, file);
    return lines.includes(splitTrimmedLines(index.getText(file, cell))[line - 1]) && (isOlder || undefined);
  }

  /** Maps a snapshot line to the current code: the nth line with some text maps to the nth with that text. */
  getCurrentLine(index: SourceIndex, { file, line }: LineLocation): number {
    const before = this.captureFile(index, file).lines;
    const findEqualLines = (lines: string[]): number[] =>
      lines.flatMap((text, lineIndex) => (text === before[line - 1] ? lineIndex + 1 : []));
    return findEqualLines(splitTrimmedLines(index.getText(file)))[findEqualLines(before).indexOf(line)] ?? line;
  }
}

function getModifiedTime(file: string): number {
  return tryStat(file)?.mtimeMs ?? 0;
}

function splitTrimmedLines(text: string | undefined): string[] {
  return text?.split("\n").map((line) => line.trim()) ?? [];
}
