import { NO_LABEL } from "../../core/labels.ts";
import { formatCountWithNoun, quoteValue } from "../../data/message-format.ts";
import { findWordDifference, getParseFile, pairSentencesInOrder } from "../../data/treebanks.ts";
import type { ModelSource, Reader } from "../../data/types.ts";
import { type LabelTables, readConllu, type Sentences } from "./conllu.ts";

/** A parser's output, aligned with the gold words. The values are `NO_LABEL` for a sentence without a parse. */
export interface ParserOutput {
  source: ModelSource;
  treebank: Pick<Sentences, "file" | "lines" | "words">;
  joinedBy: "id" | "row";
  /** By gold sentence, the index of its parse in `treebank`, or -1. */
  parseIndexes: Int32Array;
  heads: Int32Array;
  relations: Int32Array;
  tags: Int32Array;
}

export async function readParserOutput(
  reader: Reader,
  source: ModelSource,
  gold: Sentences,
  labels: LabelTables,
): Promise<ParserOutput> {
  const treebank = await readConllu(getParseFile(reader, source), labels);
  const indexesById = pairById(gold, treebank);
  const parseIndexes = indexesById ?? pairSentencesInOrder(reader, gold, treebank);
  checkWords(gold, treebank, parseIndexes);
  if (indexesById) reportUnmatchedIds(reader, gold, treebank);
  reportNonTrees(reader, treebank);

  const toGoldOrder = (values: readonly number[]): Int32Array => {
    const ordered = new Int32Array(gold.heads.length).fill(NO_LABEL);
    parseIndexes.forEach((parse, row) => {
      if (parse < 0) return;
      const shift = treebank.offsets[parse] - gold.offsets[row];
      for (let word = gold.offsets[row]; word < gold.offsets[row + 1]; word++) ordered[word] = values[word + shift];
    });
    return ordered;
  };
  const [heads, relations, tags] = [treebank.heads, treebank.relations, treebank.tags].map(toGoldOrder);
  const { file, lines, words } = treebank;
  return {
    source,
    treebank: { file, lines, words },
    joinedBy: indexesById ? "id" : "row",
    parseIndexes,
    heads,
    relations,
    tags,
  };
}

/** Returns undefined if the ids are missing or unusable. Some parsers renumber sentences but keep the gold order. */
function pairById(gold: Sentences, treebank: Sentences): Int32Array | undefined {
  if (!gold.ids || !treebank.ids) return undefined;
  const indexById = new Map(treebank.ids.map((id, index) => [id, index]));
  const parseIndexes = Int32Array.from(gold.ids, (id) => indexById.get(id) ?? -1);
  if (gold.words.every((words, row) => words === treebank.words[parseIndexes[row]])) return parseIndexes;
  const isInOrder =
    treebank.words.length === gold.words.length && gold.words.every((words, row) => words === treebank.words[row]);
  return isInOrder || parseIndexes.every((parse) => parse < 0) ? undefined : parseIndexes;
}

function checkWords(gold: Sentences, treebank: Sentences, parseIndexes: Int32Array): void {
  const row = parseIndexes.findIndex((parse, each) => parse >= 0 && treebank.words[parse] !== gold.words[each]);
  if (row < 0) return;
  const parse = parseIndexes[row];
  const { index, reason } = findWordDifference(gold.words[row], treebank.words[parse]);
  const getWordLine = ({ wordLines, offsets }: Sentences, sentence: number): number =>
    wordLines[Math.min(offsets[sentence] + index, offsets[sentence + 1] - 1)];
  const message = `${reason} (${gold.file.name}, line ${getWordLine(gold, row)}). The parser must be given the gold's words.`;
  throw treebank.file.createInputError(message, { line: getWordLine(treebank, parse) });
}

function reportUnmatchedIds(reader: Reader, gold: Sentences, { file, lines, ids = [] }: Sentences): void {
  const goldIds = new Set(gold.ids);
  const unmatchedIds = ids.filter((id) => !goldIds.has(id));
  if (unmatchedIds.length === 0) return;
  const reason = `no sentence in ${gold.file.name} has the id ${quoteValue(unmatchedIds[0])}`;
  const summary = `In all, ${formatCountWithNoun(unmatchedIds.length, "such parse")} went unscored.`;
  reader.warn(file.createInputError(`${reason}. ${summary}`, { line: lines[ids.indexOf(unmatchedIds[0])] }).diagnostic);
}

/** Warns about parses that are not trees. The CoNLL 2018 script rejects them, but their arcs can still be scored. */
function reportNonTrees(reader: Reader, { file, lines, offsets, heads }: Sentences): void {
  // Follows each word's heads up to a visited word. If that word was visited from the same start, there is a cycle.
  const reachedFrom = new Int32Array(heads.length).fill(-1);
  const invalidLines = lines.filter((_, row) => {
    let rootCount = 0;
    for (let start = offsets[row]; start < offsets[row + 1]; start++) {
      if (heads[start] === 0) rootCount++;
      let word = start;
      for (; heads[word] > 0 && reachedFrom[word] < 0; word = offsets[row] + heads[word] - 1) reachedFrom[word] = start;
      if (reachedFrom[word] === start) return true;
    }
    return rootCount !== 1;
  });
  if (invalidLines.length === 0) return;
  const reason = `this parse has a cycle or several roots, which the CoNLL 2018 script rejects`;
  const summary = `In all, ${formatCountWithNoun(invalidLines.length, "such parse")} scored arc by arc.`;
  reader.warn(file.createInputError(`${reason}. ${summary}`, { line: invalidLines[0] }).diagnostic);
}
