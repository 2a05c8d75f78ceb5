import type { DataFile } from "../../data/files/data-file.ts";
import { type ConllLine, createLineError, readConll, scanConll } from "../../data/formats/conll.ts";
import { CONLLU_WIDTH, DEPREL, describeColumnCountError, FORM, HEAD, ID, UPOS } from "../../data/formats/conllu.ts";
import { formatCountWithNoun, quoteValue } from "../../data/message-format.ts";
import { LabelTable, type Treebank } from "../../data/treebanks.ts";

const MAX_SENTENCE_LENGTH = 5000;
/** A multiword token, such as 3-4, or an empty node, such as 8.1. */
const NON_WORD_ID = /^\d+[-.]\d+$/;
const UNSIGNED_INTEGER = /^\d+$/;

export interface LabelTables {
  relations: LabelTable;
  tags: LabelTable;
}

/** Subtypes are not scored: `nmod:poss` is `nmod`. */
export function createLabelTables(): LabelTables {
  return { relations: new LabelTable((rawLabel) => rawLabel.split(":")[0]), tags: new LabelTable() };
}

export interface Sentences extends Treebank {
  /** Each sentence's `sent_id`, if all have one. */
  ids?: string[];
  /** The `newdoc id` that each sentence falls under. */
  documents: (string | null)[];
  /** The words of row r lie in `offsets[r] .. offsets[r + 1]` of the lists below. */
  offsets: number[];
  /** A word's number in its sentence, from 1, or 0 for the root. */
  heads: number[];
  relations: number[];
  tags: number[];
  wordLines: number[];
}

/** Whether `head` starts with a sentence's first word. Blank lines or `_` distinguish it from a headerless table. */
export function isConllu(head: string): boolean {
  const start = head.slice(0, 1 << 14);
  if (!/^1\s/m.test(start) || !/\s_\s|\n\s*\n/.test(start)) return false;
  let isFirstWordValid: boolean | undefined;
  scanConll(start, {
    comment: () => true,
    token(line) {
      if (isFirstWordValid !== undefined || NON_WORD_ID.test(line.cell(ID))) return;
      const hasArc = UNSIGNED_INTEGER.test(line.cell(HEAD)) && /^[\p{L}_]/u.test(line.cell(DEPREL));
      isFirstWordValid = line.cell(ID) === "1" && line.width <= CONLLU_WIDTH && hasArc;
    },
  });
  return isFirstWordValid ?? false;
}

export async function readConllu(file: DataFile, labels: LabelTables): Promise<Sentences> {
  const treebank: Sentences = {
    file,
    lines: [],
    words: [],
    documents: [],
    offsets: [0],
    heads: [],
    relations: [],
    tags: [],
    wordLines: [],
  };
  const lineById = new Map<string, number>();
  let forms: string[] = [];
  let id: string | undefined;
  let document: string | null = null;
  await readConll(file, {
    comment(line) {
      const [, key, value] = /^#\s*(sent_id|newdoc id)\s*=\s*(.+)/.exec(line.text()) ?? [];
      if (key === "sent_id") id = value;
      else if (key) document = value;
      return true;
    },
    token(line) {
      if (Number(line.cell(ID)) !== forms.length + 1 || line.width <= DEPREL || forms.length === MAX_SENTENCE_LENGTH) {
        if (NON_WORD_ID.test(line.cell(ID))) return;
        throw createLineError(file, line, describeLineError(line, forms.length + 1));
      }
      const head = line.cell(HEAD);
      if (!UNSIGNED_INTEGER.test(head))
        throw createLineError(file, line, `HEAD must be a non-negative integer, got ${quoteValue(head)}.`);
      forms.push(line.cell(FORM));
      treebank.heads.push(Number(head));
      treebank.relations.push(labels.relations.getCode(line.cell(DEPREL)));
      treebank.tags.push(labels.tags.getCode(line.cell(UPOS)));
      treebank.wordLines.push(line.number);
    },
    endSentence() {
      if (forms.length === 0) return;
      const line = checkHeads(treebank, forms);
      labels.relations.checkLabelLimit(file, line);
      labels.tags.checkLabelLimit(file, line);
      if (id !== undefined && lineById.has(id))
        throw file.createInputError(`duplicate sent_id ${quoteValue(id)}, which line ${lineById.get(id)} also has.`, {
          line,
        });
      if (id !== undefined) lineById.set(id, line);
      treebank.lines.push(line);
      treebank.words.push(forms.join("\t").normalize());
      treebank.documents.push(document);
      treebank.offsets.push(treebank.heads.length);
      forms = [];
      id = undefined;
    },
  });
  if (treebank.lines.length === 0) throw file.createInputError("the file contains no sentences.");
  return { ...treebank, ids: lineById.size === treebank.lines.length ? [...lineById.keys()] : undefined };
}

function describeLineError(line: ConllLine, expectedId: number): string {
  if (line.width <= DEPREL) return describeColumnCountError(line);
  if (expectedId > MAX_SENTENCE_LENGTH)
    return `this sentence is longer than the limit of ${formatCountWithNoun(MAX_SENTENCE_LENGTH, "word")}.`;
  const hint = line.cell(ID) === "1" ? " A blank line must end each sentence." : "";
  return `expected word ID ${expectedId}, got ${quoteValue(line.cell(ID))}.${hint}`;
}

/** Throws if a head of the last sentence is out of range. Returns the sentence's first line number. */
function checkHeads({ file, heads, wordLines }: Sentences, forms: readonly string[]): number {
  const first = heads.length - forms.length;
  for (let word = first; word < heads.length; word++) {
    if (heads[word] <= forms.length) continue;
    const reason = `the head of ${quoteValue(forms[word - first])} is ${heads[word]}`;
    throw file.createInputError(`${reason}, but the sentence has ${formatCountWithNoun(forms.length, "word")}.`, {
      line: wordLines[word],
    });
  }
  return wordLines[first];
}
