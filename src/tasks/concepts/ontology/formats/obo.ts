import { getOrInsertComputed } from "../../../../core/collections/memoization.ts";
import type { DataFile } from "../../../../data/files/data-file.ts";
import { createTerm, type ParsedTerms, type Term } from "../terms.ts";

export function isObo(head: string): boolean {
  return /^[ \t]*(format-version:|\[(Term|Typedef)\])/m.test(head);
}

function unescapeText(text: string): string {
  return text.includes("\\") ? text.replace(/\\(.)/g, (_, code: string) => (/[ntW]/.test(code) ? " " : code)) : text;
}

/** Returns the first token of `value`, without a trailing comment or modifiers. */
function parseId(value: string): string {
  const end = value.search(/[\s!{]/);
  return unescapeText(end < 0 ? value : value.slice(0, end));
}

function parseName(value: string): string {
  if (!/[!{]/.test(value)) return unescapeText(value);
  return unescapeText(
    value
      .replace(/\s!.*/, "")
      .trimEnd()
      .replace(/\s\{[^{}=]*=[^{}]*\}$/, "")
      .trimEnd(),
  );
}

function addSynonym(term: Term, value: string, isExact = false): void {
  const [, text, scope] = /^"([^"\\]*(?:\\.[^"\\]*)*)"\s*(\w*)/.exec(value) ?? [];
  if (text) (isExact || scope === "EXACT" ? term.synonyms : term.inexactSynonyms).push(unescapeText(text));
}

const tagHandlers = new Map<string, (term: Term, value: string) => unknown>([
  ["name", (term, value) => (term.name ??= parseName(value))],
  ["is_a", (term, value) => term.parents.push(parseId(value))],
  ["alt_id", (term, value) => term.aliases.push(parseId(value))],
  ["is_obsolete", (term, value) => (term.isObsolete = /^true/i.test(value))],
  ["synonym", addSynonym],
  ["exact_synonym", (term, value) => addSynonym(term, value, true)],
  ["related_synonym", addSynonym],
  ["broad_synonym", addSynonym],
  ["narrow_synonym", addSynonym],
]);

/** OBO 1.0 to 1.4. Stanzas with one id describe one term. */
export async function readObo(file: DataFile): Promise<ParsedTerms> {
  const terms = new Map<string, Term>();
  let stanza: { line: number; id?: string; entries: [tag: string, value: string][] } | undefined;
  const closeStanza = (): void => {
    if (!stanza) return;
    const { id, line, entries } = stanza;
    if (!id) throw file.createInputError("this [Term] has no id.", { line });
    const term = getOrInsertComputed(terms, id, () => createTerm(id, line));
    for (const [tag, value] of entries) tagHandlers.get(tag)?.(term, value);
  };
  await file.forEachLine((rawText, line) => {
    const text = rawText.trim();
    if (text === "" || text[0] === "!") return;
    if (text[0] === "[") {
      closeStanza();
      stanza = /^\[Term\]/i.test(text) ? { line, id: undefined, entries: [] } : undefined;
    } else if (stanza) {
      const colon = text.indexOf(":");
      if (colon < 0) throw file.createInputError('a line of a [Term] must be "tag: value".', { line, excerpt: text });
      const tag = text.slice(0, colon);
      if (tag === "id") {
        if (stanza.id)
          throw file.createInputError("this [Term] has a second id. Start a new [Term] before it.", {
            line,
            excerpt: text,
          });
        stanza.id = parseId(text.slice(colon + 1).trimStart());
      } else if (tagHandlers.has(tag)) stanza.entries.push([tag, text.slice(colon + 1).trimStart()]);
    }
  });
  closeStanza();
  return { terms: [...terms.values()] };
}
