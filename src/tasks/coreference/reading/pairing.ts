import type { DataFile } from "../../../data/files/data-file.ts";
import { IdIndex, summarizeMatch } from "../../../data/joining/id-matching.ts";
import { formatCountWithNoun, quoteValue } from "../../../data/message-format.ts";
import type { Reader } from "../../../data/types.ts";
import { findMovedWords } from "../../../data/word-order.ts";
import { type Document, getWordLine } from "../documents.ts";

/** The documents of one file. */
export interface DocumentFile {
  file: DataFile;
  documents: readonly Document[];
}

/** An unnamed document is named by its 1-based position. Throws on duplicate names. */
export function getDocumentNames({ file, documents }: DocumentFile): string[] {
  const names = documents.map(({ name }, index) => name ?? String(index + 1));
  const { duplicate } = new IdIndex(names);
  if (!duplicate) return names;
  const { row, firstRow } = duplicate;
  const message = `duplicate document ${quoteValue(names[row])}, which line ${documents[firstRow].line} also has.`;
  throw file.createInputError(message, { line: documents[row].line });
}

export function checkMentions(file: DataFile, { mentions, line }: Document, wordCount: number): void {
  const outOfRangeMention = mentions.find(({ last }) => last >= wordCount);
  if (!outOfRangeMention) return;
  const reason = `the mention [${outOfRangeMention.first}, ${outOfRangeMention.last}] is beyond the end of a document of ${formatCountWithNoun(wordCount, "token")}.`;
  throw file.createInputError(`${reason} Token indexes start at 0, and the end index is inclusive.`, { line });
}

/** Tokens are paired by position, so only the counts must be equal. The words locate the first difference. */
function checkTokens(file: DataFile, predicted: Document, goldFile: DataFile, gold: Document): void {
  const { words } = predicted;
  if (words.length > 0 && words.length !== gold.words.length) {
    const differingIndex = words.findIndex((word, index) => word !== gold.words[index]);
    const wordIndex = differingIndex < 0 ? words.length : differingIndex;
    const counts = `${formatCountWithNoun(words.length, "token")}, but ${formatCountWithNoun(gold.words.length, "token")} in ${goldFile.name}`;
    const [predictedWord, goldWord] = [words[wordIndex], gold.words[wordIndex]].map((word) =>
      word === undefined ? "the end" : quoteValue(word),
    );
    const reason = `this document has ${counts}. This line has ${predictedWord}, where line ${getWordLine(gold, wordIndex)} of that file has ${goldWord}.`;
    throw file.createInputError(reason, { line: getWordLine(predicted, wordIndex) });
  }
  checkMentions(file, predicted, gold.words.length);
}

/** Documents or sentences in another order may have the same number of tokens. */
function checkWordOrder(key: DocumentFile, file: DataFile, paired: readonly (Document | undefined)[]): void {
  const pairs = paired.map((predicted, row) => ({
    gold: predicted?.words.length ? key.documents[row].words : [],
    predicted: predicted?.words ?? [],
  }));
  const moved = findMovedWords(pairs);
  const predicted = moved && paired[moved.pairIndex];
  if (!moved || !predicted) return;
  const { pairIndex, wordIndex } = moved;
  const gold = key.documents[pairIndex];
  const message = `this line has ${quoteValue(predicted.words[wordIndex])}, where line ${getWordLine(gold, wordIndex)} of ${key.file.name} has ${quoteValue(gold.words[wordIndex])}. Tokens are paired by position, so write both files in the same order.`;
  throw file.createInputError(message, { line: getWordLine(predicted, wordIndex) });
}

function pairByName(key: DocumentFile, response: DocumentFile, reader: Reader): (Document | undefined)[] {
  const names = getDocumentNames(key);
  const responseNames = getDocumentNames(response);
  const index = new IdIndex(responseNames);
  const rows = index.findRows(names);
  // Some formats omit the part number of a single-part document.
  const usedRows = new Set(rows).add(-1);
  for (const [keyRow, name] of names.entries()) {
    if (rows[keyRow] >= 0) continue;
    rows[keyRow] = index.findRows([`${name}_0`, name.replace(/_0$/, "")]).find((row) => !usedRows.has(row)) ?? -1;
    usedRows.add(rows[keyRow]);
  }
  const paired = Array.from(rows, (row): Document | undefined => response.documents[row]);
  const { isMatched, matchCount } = summarizeMatch(rows, responseNames.length);
  const unmatchedRow = isMatched.indexOf(0);
  if (unmatchedRow < 0) return paired;
  const name = responseNames[unmatchedRow];
  const { line } = response.documents[unmatchedRow];
  if (matchCount === 0) {
    const reason = `no document name matches ${key.file.name} (first names: ${quoteValue(name)} and ${quoteValue(names[0])}).`;
    throw response.file.createInputError(reason, { line });
  }
  const reason = `${key.file.name} has no document ${quoteValue(name)}. In all, ${formatCountWithNoun(responseNames.length - matchCount, "such document")} went unscored.`;
  reader.warn(response.file.createInputError(reason, { line }).diagnostic);
  return paired;
}

/** Returns the predicted document for each gold document, or undefined where it is missing. */
export function pairDocuments(
  key: DocumentFile,
  response: DocumentFile,
  reader: Reader,
): readonly (Document | undefined)[] {
  const areNamed = [key, response].every(({ documents }) => documents.some(({ name }) => name !== undefined));
  if (!areNamed && key.documents.length !== response.documents.length) {
    const counts = `the file has ${formatCountWithNoun(response.documents.length, "document")}, but ${key.file.name} has ${key.documents.length}`;
    throw response.file.createInputError(`${counts}. Without names on both sides, documents are paired in order.`);
  }
  const paired = areNamed ? pairByName(key, response, reader) : response.documents;
  paired.forEach((predicted, row) => {
    if (predicted) checkTokens(response.file, predicted, key.file, key.documents[row]);
  });
  checkWordOrder(key, response.file, paired);
  return paired;
}
