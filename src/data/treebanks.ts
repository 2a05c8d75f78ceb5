import { InputError } from "../core/errors.ts";
import type { Roles } from "../core/roles.ts";
import { formatCount } from "../core/text/format.ts";
import type { DataFile } from "./files/data-file.ts";
import { acceptPartialFile, pairFirstRows } from "./joining/partial-file.ts";
import { limits } from "./limits.ts";
import { formatCountWithNoun, quoteValue } from "./message-format.ts";
import type { ModelSource, Reader } from "./types.ts";

/** What files of trees and of dependencies have in common. Every list has an entry for each sentence. */
export interface Treebank {
  file: DataFile;
  lines: number[];
  /** The words that are scored, joined by tabs. */
  words: string[];
}

/** Assigns label codes in order of first occurrence. The gold and every parse share one table. */
export class LabelTable {
  readonly names: string[] = [];
  private readonly codes = new Map<string, number>();
  private readonly toScoredLabel: (rawLabel: string) => string;

  /** `toScoredLabel` maps a raw label to the label that is scored. */
  constructor(toScoredLabel: (rawLabel: string) => string = (rawLabel) => rawLabel) {
    this.toScoredLabel = toScoredLabel;
  }

  getCode(rawLabel: string): number {
    const cachedCode = this.codes.get(rawLabel);
    if (cachedCode !== undefined) return cachedCode;
    const name = this.toScoredLabel(rawLabel.normalize());
    const code = name === rawLabel ? this.names.push(name) - 1 : this.getCode(name);
    this.codes.set(rawLabel, code);
    return code;
  }

  checkLabelLimit(file: DataFile, line: number): void {
    if (this.names.length <= limits.labels) return;
    throw file.createInputError(`there are more than the limit of ${formatCountWithNoun(limits.labels, "label")}.`, {
      line,
    });
  }
}

export function getParseFile(reader: Reader, { name, predictions }: ModelSource): DataFile {
  if (predictions === undefined) throw new InputError(`${name}: a parser needs a "predictions" file.`);
  return reader.file(predictions);
}

export function getTreebankRoles(
  gold: Treebank,
  models: readonly { source: ModelSource; treebank: Treebank; joinedBy?: "id" | "row" }[],
): Roles {
  const entries = models.map(({ source, treebank, joinedBy = "row" }) => [
    source.name,
    { file: treebank.file.name, columns: [], joinedBy },
  ]);
  return { examples: { file: gold.file.name, columns: [] }, models: Object.fromEntries(entries) };
}

/** The index of the first word at which two sentences differ, and a description of the difference. */
export function findWordDifference(gold: string, parsed: string): { index: number; reason: string } {
  const [expected, actual] = [gold.split("\t"), parsed.split("\t")];
  const differing = expected.findIndex((word, index) => word !== actual[index]);
  const index = differing < 0 ? expected.length : differing;
  const formatWord = (word: string | undefined): string => (word ? quoteValue(word) : "no further word");
  return {
    index,
    reason: `the parse has ${formatWord(actual[index])} where the gold has ${formatWord(expected[index])}`,
  };
}

/** For each gold sentence its index in `parsed`, or -1. Throws at the first mismatched sentence if the counts differ. */
export function pairSentencesInOrder(reader: Reader, gold: Treebank, parsed: Treebank): Int32Array {
  const [count, goldCount] = [parsed.words.length, gold.words.length];
  if (count === goldCount) return pairFirstRows(count, goldCount);
  const row = parsed.words.findIndex((words, index) => words !== "" && words !== gold.words[index]);
  if (row < 0 && acceptPartialFile(reader, parsed.file, count, goldCount)) return pairFirstRows(count, goldCount);
  const counts = `it has ${formatCountWithNoun(count, "sentence")}, but ${gold.file.name} has ${formatCount(goldCount)}`;
  const hint = row < 0 ? "" : " This is the first whose words are not the gold's.";
  const { diagnostic } = parsed.file.createInputError(`${counts}. They are paired in order.${hint}`, {
    line: parsed.lines[row],
  });
  throw new InputError(diagnostic.message, {
    ...diagnostic,
    isPartialFile: (row < 0 && count < goldCount) || undefined,
  });
}
