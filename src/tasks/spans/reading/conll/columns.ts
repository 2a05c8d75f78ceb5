import { IntList } from "../../../../core/collections/int-list.ts";
import { getOrInsertComputed } from "../../../../core/collections/memoization.ts";
import { InputError } from "../../../../core/errors.ts";
import type { DataFile } from "../../../../data/files/data-file.ts";
import { createLineError, readConll } from "../../../../data/formats/conll.ts";
import { findColumn } from "../../../../data/joining/column-names.ts";
import { formatCountWithNoun, formatList, quoteValue } from "../../../../data/message-format.ts";
import { DOCUMENT_START } from "../../annotation.ts";
import type { AnnotationColumn } from "../annotation-column.ts";
import type { Layout } from "./layout.ts";

/** A column by its name, or by its number from 1. */
export function resolveColumnIndex(file: DataFile, { names }: Layout, name: string): number {
  const match = findColumn(names, [name]) ?? names[Number(name) - 1];
  if (match !== undefined) return names.indexOf(match);
  throw new InputError(`${file.name}: there is no column ${quoteValue(name)}. It has ${formatList(names)}.`, {
    file: file.path,
  });
}

/** The annotations in the columns `columnIndexes` of a CoNLL file, and the line on which each sentence starts. */
export async function readColumns(
  file: DataFile,
  layout: Layout,
  columnIndexes: readonly number[],
): Promise<{ annotationColumns: AnnotationColumn[]; firstLines: number[] }> {
  const { names, firstLine, words: wordsColumn } = layout;
  const offsets = [0];
  // Nothing is kept as a string per token.
  const [lineList, wordLengths, ...columns] = Array.from({ length: 2 + columnIndexes.length }, () => new IntList());
  const texts: string[] = [];
  let words: string[] = [];
  const rawTags = ["O"];
  const codes = new Map<string, number>();
  const getTagCode = (tag: string): number =>
    tag === "O" ? 0 : getOrInsertComputed(codes, tag, () => rawTags.push(tag) - 1);
  let isDocumentStart = false;

  const ids: string[] = [];
  // A -DOCSTART- on its own is a token, as for conlleval, but no sentence: it joins the next.
  function endSentence(): void {
    if (words.length <= Number(isDocumentStart)) return;
    offsets.push(lineList.length);
    texts.push(words.join(" "));
    words = [];
  }

  await readConll(file, {
    delimiter: layout.delimiter,
    comment: (line) => !layout.isTag(line.cell(layout.last - names.length)) || /^#\s*[\w. ]+=\s/.test(line.text()),
    token(line) {
      if (line.number < firstLine) return;
      const first = line.cell(0);
      // Files that were joined end to end repeat their header.
      if (first === names[0] && line.cell(-1) === names.at(-1)) return;
      // pandas saves the words "NA" and "null" as empty cells, and a span needs some text to lie on.
      const word = (!wordsColumn || first === DOCUMENT_START ? first : line.cell(wordsColumn)) || "_";
      if (layout.id !== undefined && word !== DOCUMENT_START && line.cell(layout.id)) {
        if (line.cell(layout.id) !== ids[texts.length]) endSentence();
        ids[texts.length] = line.cell(layout.id);
      }
      isDocumentStart = word === DOCUMENT_START;
      const hasAllColumns = line.width === names.length;
      if (!hasAllColumns && !isDocumentStart)
        throw createLineError(
          file,
          line,
          `it has ${formatCountWithNoun(line.width, "column")}, but the others have ${names.length}.`,
        );
      lineList.push(line.number);
      wordLengths.push(word.length);
      words.push(word);
      for (let index = 0; index < columnIndexes.length; index++) {
        const tag = line.cell(columnIndexes[index]);
        columns[index].push(isDocumentStart && !(hasAllColumns && layout.isTag(tag)) ? 0 : getTagCode(tag));
      }
    },
    endSentence: layout.id === undefined ? endSentence : undefined,
  });
  endSentence();

  const [lines, lengths, ...tagColumns] = [lineList, wordLengths, ...columns].map((list) => list.toArray());
  function getWords(row: number): string[] {
    const rowWords = [];
    for (let token = offsets[row], start = 0; token < offsets[row + 1]; start += lengths[token++] + 1)
      rowWords.push(texts[row].slice(start, start + lengths[token]));
    return rowWords;
  }
  function getTags(column: Int32Array, row: number): string[] {
    const rowTags = [];
    for (let token = offsets[row]; token < offsets[row + 1]; token++) rowTags.push(rawTags[column[token]]);
    return rowTags;
  }
  const getLineNumber = (row: number, token = 0): number => lines[Math.min(offsets[row] + token, offsets[row + 1] - 1)];
  const annotationColumns = tagColumns.map(
    (tags): AnnotationColumn => ({
      name: file.name,
      count: offsets.length - 1,
      ids: layout.id !== undefined && new Set(ids).size === texts.length ? ids : undefined,
      encodedTags: { rawTags, offsets, indexes: tags },
      getAnnotation: (row) => ({ tags: getTags(tags, row) }),
      getWords: (row) => (wordsColumn === undefined ? undefined : getWords(row)),
      getText: (row) => (wordsColumn === undefined ? undefined : texts[row]),
      getLocation: async (row, token) => ({ file: file.path, line: getLineNumber(row, token) }),
      async createInputError(row, { message, token, fix }) {
        const line = getLineNumber(row, token);
        return file.createInputError(message, { line, excerpt: await file.readLine(line), fix });
      },
    }),
  );
  return { annotationColumns, firstLines: offsets.slice(0, -1).map((token) => lines[token]) };
}
