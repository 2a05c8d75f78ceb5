import type { DataFile } from "../../../data/files/data-file.ts";
import { type ConllLine, createLineError, readConll } from "../../../data/formats/conll.ts";
import { CONLLU_WIDTH, describeColumnCountError, FORM, ID, MISC, UPOS } from "../../../data/formats/conllu.ts";
import { quoteValue } from "../../../data/message-format.ts";
import type { Document } from "../documents.ts";
import { DocumentBuilder } from "./brackets.ts";

const BRACKET = /\(([^()]+)(\))?|([^()]+)\)/gy;

/** The value of `Entity` in a line's last column. */
export function getEntityAttribute(line: ConllLine): string {
  return /(?:^|\|)Entity=([^|]*)/.exec(line.cell(MISC))?.[1] ?? "";
}

export async function readCorefUd(file: DataFile): Promise<Document[]> {
  const builder = new DocumentBuilder(file);
  /** The index of the entity name among the attributes of an opening bracket. */
  let nameIndex = 0;

  const readBrackets = (cell: string, line: ConllLine): void => {
    if (cell.replace(BRACKET, "")) {
      throw createLineError(
        file,
        line,
        `Entity contains ${quoteValue(cell)}, not brackets such as "(e1-person", "e1)" or "(e1)".`,
      );
    }
    for (const [, attributes, closingBracket, closedName] of cell.matchAll(BRACKET)) {
      const name = closedName ?? attributes.split("-")[nameIndex] ?? attributes;
      if (attributes) builder.openMention(name, line);
      if (closingBracket || closedName) builder.closeMention(name, line);
    }
  };

  await readConll(file, {
    comment(line) {
      const text = line.text();
      const headingMatch = /^#\s*newdoc\b(?:\s+id)?\s*=?\s*(.*)/.exec(text);
      if (headingMatch) builder.beginDocument(headingMatch[1] || undefined, line);
      const attributes = /^#\s*global\.Entity\s*=\s*(.*)/.exec(text)?.[1].split("-");
      if (attributes) nameIndex = Math.max(0, attributes.indexOf("eid"), attributes.indexOf("GRP"));
      return true;
    },
    token(line) {
      if (line.width !== CONLLU_WIDTH) throw createLineError(file, line, describeColumnCountError(line));
      const id = line.cell(ID);
      if (id.includes("-")) return;
      if (id.includes(".")) builder.addEmptyNode(id, line);
      else builder.addWord(line.cell(FORM), line.cell(UPOS) === "PRON", line);
      const cell = getEntityAttribute(line);
      if (cell) readBrackets(cell, line);
    },
    endSentence: () => builder.endSentence(),
  });
  return builder.finish();
}
