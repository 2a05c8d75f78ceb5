import type { DataFile } from "../../../../data/files/data-file.ts";
import type { Reader } from "../../../../data/types.ts";
import { getSingularForms } from "../plurals.ts";
import { createTerm, type ParsedTerms, type Term } from "../terms.ts";

/** Visits the fields of each line, skipping the indented licence. Throws if `visit` returns false. */
function forEachEntry(file: DataFile, visit: (fields: string[]) => boolean): Promise<void> {
  return file.forEachLine((text, line) => {
    if (text[0] === " " || !text.trim()) return;
    const glossStart = text.indexOf(" |");
    if (!visit((glossStart < 0 ? text.trimEnd() : text.slice(0, glossStart)).split(" ")))
      throw file.createInputError("this line is truncated or is not a valid WordNet entry.", { line, excerpt: text });
  });
}

/** Reads the nouns of a `dict` directory, with NLTK's synset names. Instance hypernyms count as is-a links. */
export async function readWordNet(reader: Reader, directory: string): Promise<ParsedTerms> {
  const [indexFile, dataFile] = ["index.noun", "data.noun"].map((name) => reader.file(`${directory}/${name}`));
  const senses = new Map<string, string[]>();
  await forEachEntry(indexFile, (fields) => {
    const offsets = fields.slice(6 + Number(fields[3]));
    senses.set(fields[0], offsets);
    return offsets.length === Number(fields[2]);
  });

  const synsets = new Map<string, Term>();
  await forEachEntry(dataFile, (fields) => {
    const [offset, , , wordCount, word = ""] = fields;
    const pointerStart = 5 + 2 * Number.parseInt(wordCount, 16);
    if (fields.length !== pointerStart + 4 * Number(fields[pointerStart - 1])) return false;
    const lemma = word.toLowerCase();
    const sense = (senses.get(lemma)?.indexOf(offset) ?? -1) + 1;
    // The index of a WordNet subset may omit some words.
    const term = createTerm(sense > 0 ? `${lemma}.n.${String(sense).padStart(2, "0")}` : `${offset}-n`);
    for (let fieldIndex = 4; fieldIndex < pointerStart - 1; fieldIndex += 2) term.synonyms.push(fields[fieldIndex]);
    for (let fieldIndex = pointerStart; fieldIndex < fields.length; fieldIndex += 4)
      if (fields[fieldIndex] === "@" || fields[fieldIndex] === "@i") term.parents.push(fields[fieldIndex + 1]);
    synsets.set(offset, term);
    return true;
  });
  for (const term of synsets.values()) term.parents = term.parents.map((offset) => synsets.get(offset)?.id ?? offset);

  /** Accepts `bank.n.02`, an offset such as `n09213565` or `09213565-n`, or a word, which means its first sense. */
  function findSynsetOffset(rawName: string): string | undefined {
    const key = rawName.toLowerCase().replace(/\s+/g, "_");
    const [, lemma, sense] = /^(.+)\.n\.(\d+)$/.exec(key) ?? [];
    if (lemma) return senses.get(lemma)?.[Number(sense) - 1];
    const word = [key, ...getSingularForms(key)].find((form) => senses.has(form));
    return word ? senses.get(word)?.[0] : /^n?(\d{8})(?:-?n)?$/.exec(key)?.[1];
  }
  return { terms: [...synsets.values()], resolveId: (rawName) => synsets.get(findSynsetOffset(rawName) ?? "")?.id };
}
