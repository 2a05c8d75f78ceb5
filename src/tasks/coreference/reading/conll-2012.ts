import type { DataFile } from "../../../data/files/data-file.ts";
import { type ConllLine, createLineError, readConll } from "../../../data/formats/conll.ts";
import { quoteValue } from "../../../data/message-format.ts";
import type { Document } from "../documents.ts";
import { DocumentBuilder } from "./brackets.ts";

export const BEGIN_DOCUMENT = /^#[ \t]*begin document\b(.*)/im;
const END_DOCUMENT = /^#\s*end document/i;
const BRACKET = /\(\w+\)?|(?<!\w)\w+\)/g;
const PRONOUN_TAGS = ["PRP", "PRP$", "PN"];
/** Used if the file has no word column. */
const PLACEHOLDER_WORD = "·";

/** Converts `(bc/cnn_0001); part 002` to `bc/cnn_0001_2`, the name that JSON Lines files use. */
function parseDocumentName(heading: string): string | undefined {
  const [, title = heading, part] = /^\((.*)\);?\s*(?:part\s+(\d+))?$/i.exec(heading) ?? [];
  return (part === undefined ? title : `${title}_${Number(part)}`) || undefined;
}

/** The word follows its number, which is third in CoNLL-2012 and first in SemEval-2010. */
function findWordColumn(line: ConllLine): number {
  const numberColumn = [2, 0].find((column) => column + 1 < line.width && /^\d+$/.test(line.cell(column)));
  return numberColumn === undefined ? line.width - 2 : numberColumn + 1;
}

export async function readConll2012(file: DataFile): Promise<Document[]> {
  const builder = new DocumentBuilder(file);
  let wordColumn: number | undefined;
  let heading = "";

  const readBrackets = (cell: string, line: ConllLine): void => {
    if (/[^|_-]/.test(cell.replace(BRACKET, ""))) {
      throw createLineError(
        file,
        line,
        `the last column contains ${quoteValue(cell)}, not brackets such as "(1", "1)" or "(1)|(2".`,
      );
    }
    // The reference scorer processes one-word mentions, then openings, then closings, regardless of their order.
    const brackets = cell.match(BRACKET) ?? [];
    for (const bracket of brackets) {
      if (!bracket.startsWith("(") || !bracket.endsWith(")")) continue;
      builder.openMention(bracket.slice(1, -1), line);
      builder.closeMention(bracket.slice(1, -1), line);
    }
    for (const bracket of brackets) if (!bracket.endsWith(")")) builder.openMention(bracket.slice(1), line);
    for (const bracket of brackets) if (!bracket.startsWith("(")) builder.closeMention(bracket.slice(0, -1), line);
  };

  await readConll(file, {
    comment(line) {
      const text = line.text();
      const headingMatch = BEGIN_DOCUMENT.exec(text);
      if (headingMatch) {
        heading = headingMatch[1].trim();
        wordColumn = undefined;
        builder.beginDocument(parseDocumentName(heading), line);
      } else if (END_DOCUMENT.test(text)) builder.endDocument();
      else return wordColumn !== 0;
      return true;
    },
    token(line) {
      if (wordColumn === undefined) {
        const column = findWordColumn(line);
        wordColumn = heading.startsWith(`(${line.cell(column)})`) ? -1 : column;
      }
      const word = wordColumn < 0 ? PLACEHOLDER_WORD : line.cell(wordColumn) || PLACEHOLDER_WORD;
      builder.addWord(word, wordColumn === 3 && PRONOUN_TAGS.includes(line.cell(4)), line);
      const cell = line.cell(-1);
      if (cell.length > 1 && /[()]/.test(cell)) readBrackets(cell, line);
    },
    endSentence: () => builder.endSentence(),
  });
  return builder.finish();
}
