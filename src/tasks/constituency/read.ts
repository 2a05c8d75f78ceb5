import { nonLabelNames } from "../../core/labels.ts";
import { createModelComparison } from "../../core/query/build.ts";
import { formatCountWithNoun } from "../../data/message-format.ts";
import { findWordDifference, getParseFile, pairSentencesInOrder } from "../../data/treebanks.ts";
import type { ModelSource, Reader } from "../../data/types.ts";
import { getSentenceText, type LabelTables, readTreeFile, type Trees } from "./trees.ts";

export interface ParserOutput {
  source: ModelSource;
  treebank: Trees;
  /** By gold sentence, the index of its tree in `treebank`, or -1 for a blank line. */
  treeIndexes: Int32Array;
  /** 1 if the parse is empty or its words differ from the gold's. Such a parse is excluded from every metric. */
  failed: Uint8Array;
}

export async function readParserOutput(
  reader: Reader,
  source: ModelSource,
  gold: Trees,
  labels: LabelTables,
): Promise<ParserOutput> {
  const treebank = await readTreeFile(getParseFile(reader, source), labels);
  const treeIndexes = await pairTrees(reader, gold, treebank);
  const failed = Uint8Array.from(treeIndexes, (tree, row) =>
    Number(gold.words[row] !== "" && gold.words[row] !== treebank.words[tree]),
  );
  const parser: ParserOutput = { source, treebank, treeIndexes, failed };
  reportWordMismatches(reader, gold, parser);
  return parser;
}

/** Pairs trees in order. In a file with one line per sentence, a blank line is a failed parse. */
async function pairTrees(reader: Reader, gold: Trees, treebank: Trees): Promise<Int32Array> {
  const { length } = gold.lines;
  const hasBlankLines =
    treebank.lines.length !== length &&
    new Set(treebank.lines).size === treebank.lines.length &&
    (await treebank.file.lineCount()) === length;
  if (!hasBlankLines) return pairSentencesInOrder(reader, gold, treebank);
  const treeIndexes = new Int32Array(length).fill(-1);
  for (const [tree, line] of treebank.lines.entries()) treeIndexes[line - 1] = tree;
  return treeIndexes;
}

/** Describes the first difference in the scored words, and says if punctuation tags alone cause it. */
export function describeWordMismatch(gold: Trees, row: number, treebank: Trees, tree: number): string {
  const { reason } = findWordDifference(gold.words[row], treebank.words[tree]);
  const isRetagged = getSentenceText(gold, row) === getSentenceText(treebank, tree);
  return isRetagged ? `${reason}, since only one of them tags a word as punctuation` : reason;
}

/** Throws if a parse among `differingRows` has the words of another gold sentence that lacks its parse. */
function checkOrder(gold: Trees, treebank: Trees, treeIndexes: Int32Array, differingRows: readonly number[]): void {
  const unparsedRows = [...treeIndexes.keys()].filter((row) => gold.words[row] !== treebank.words[treeIndexes[row]]);
  const rowByWords = new Map(unparsedRows.map((row) => [gold.words[row], row]));
  for (const tree of differingRows.map((row) => treeIndexes[row])) {
    const goldRow = rowByWords.get(treebank.words[tree]);
    if (goldRow === undefined) continue;
    const message = `this is the parse of the sentence at line ${gold.lines[goldRow]} of ${gold.file.name}. Trees are paired in order, so write both files in the same order.`;
    throw treebank.file.createInputError(message, { line: treebank.lines[tree] });
  }
}

/** Warns about parses whose words differ from the gold's, which EVALB skips. Throws if no parse remains. */
function reportWordMismatches(
  reader: Reader,
  gold: Trees,
  { source, treebank, treeIndexes, failed }: ParserOutput,
): void {
  const rows = [...failed.keys()].filter((row) => failed[row] && treebank.words[treeIndexes[row]]);
  if (rows.length === 0) return;
  checkOrder(gold, treebank, treeIndexes, rows);
  const [row, tree] = [rows[0], treeIndexes[rows[0]]];
  const reason = describeWordMismatch(gold, row, treebank, tree);
  const location = { line: treebank.lines[tree] };
  if (
    getSentenceText(gold, row) !== getSentenceText(treebank, tree) &&
    gold.words.every((words, each) => failed[each] || words === "")
  )
    throw treebank.file.createInputError(`${reason}. No parse has the words of ${gold.file.name}.`, location);
  const summary = `In all, ${formatCountWithNoun(rows.length, "parse")} with different words counted as failed.`;
  const { diagnostic } = treebank.file.createInputError(`${reason}. ${summary}`, location);
  reader.warn({ ...diagnostic, query: createModelComparison(source.name, "prediction", nonLabelNames[0]) });
}
