import { formatCountWithNoun } from "../message-format.ts";
import type { ConllLine } from "./conll.ts";

/** The zero-based indexes of the CoNLL-U columns that are read. */
export const [ID, FORM, UPOS, HEAD, DEPREL, MISC] = [0, 1, 3, 6, 7, 9];
export const CONLLU_WIDTH = 10;

export function describeColumnCountError({ width }: ConllLine): string {
  return `this line has ${formatCountWithNoun(width, "column")}, but CoNLL-U has ${CONLLU_WIDTH}.`;
}
