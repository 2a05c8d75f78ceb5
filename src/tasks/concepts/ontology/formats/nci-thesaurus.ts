import { getOrInsertComputed } from "../../../../core/collections/memoization.ts";
import type { DataFile } from "../../../../data/files/data-file.ts";
import { formatCountWithNoun } from "../../../../data/message-format.ts";
import { createTerm, type ParsedTerms, type Term } from "../terms.ts";

const MIN_FIELD_COUNT = 4;

/** Matches an optional header, a code, then an IRI or a name. An edge table would have a second code instead. */
export function isThesaurus(head: string): boolean {
  return /^\s*(#*code\t[^\t\n]*\tparents?\b.*\r?\n)?C\d+\t(?!C\d+[\t|])[^\t\n]+\t[^\t\n]*\t/i.test(head);
}

export function isRetired(status: string): boolean {
  return /(Retired|Obsolete)_Concept/.test(status);
}

function splitItems(field: string): string[] {
  return field.split("|").flatMap((item) => item.trim() || []);
}

/**
 * Thesaurus.txt: code, IRI, parents, synonyms (the preferred name first), definition, display name, status, and more.
 * Older releases have a name in place of the IRI, and give the parents by that name.
 */
export async function readThesaurus(file: DataFile): Promise<ParsedTerms> {
  const terms = new Map<string, Term>();
  await file.forEachLine((text, line) => {
    if (!text.trim() || (terms.size === 0 && /^#*code\t/i.test(text))) return;
    const fields = text.split("\t");
    if (fields.length < MIN_FIELD_COUNT) {
      const reason = `this line has ${formatCountWithNoun(fields.length, "field")}, but a concept of the NCI Thesaurus has a code, an IRI, parents and synonyms.`;
      throw file.createInputError(reason, { line, excerpt: text });
    }
    const [code, alias, parents, synonyms, , displayName = "", status = ""] = fields;
    const term = getOrInsertComputed(terms, code, () => createTerm(code, line));
    [term.name, ...term.synonyms] = [...splitItems(synonyms), ...splitItems(displayName)];
    term.aliases = splitItems(alias);
    term.parents = term.parents.concat(splitItems(parents).filter((parent) => parent !== "root_node"));
    term.isObsolete = isRetired(status);
  });
  return { terms: [...terms.values()] };
}
