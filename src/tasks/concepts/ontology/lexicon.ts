import { createLazy, getOrInsertComputed } from "../../../core/collections/memoization.ts";
import { getShortId, type ParsedTerms, type Term } from "./terms.ts";

/** The reason why a concept name does not resolve to a term. */
export type LookupFailure = "unknown" | "obsolete" | "ambiguous";

/** Ids match case-insensitively, as IRIs, with `_` for `:`, and with or without the prefix `NCIT:`. */
function normalizeId(id: string): string {
  return getShortId(id)
    .toLowerCase()
    .replace("_", ":")
    .replace(/^ncit:/, "");
}

function normalizeName(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_]{2,}|[^\S ]|_/g, " ");
}

function getNamesByPriority({ name, synonyms, inexactSynonyms }: Term): string[][] {
  return [name === undefined ? [] : [name], synonyms, inexactSynonyms];
}

/** Looks up non-obsolete terms by id, name or synonym. The normalized indexes are built on first use. */
export class Lexicon {
  readonly terms: readonly Term[];
  private readonly obsolete: readonly Term[];
  private readonly resolveId: ParsedTerms["resolveId"];
  private readonly byId = new Map<string, number>();
  private readonly getIdIndex = createLazy(() => this.buildIndex(({ id, aliases }) => [id, ...aliases], normalizeId));
  private readonly getNameIndex = createLazy(() =>
    this.buildIndex((term) => getNamesByPriority(term).flat(), normalizeName),
  );
  private readonly getObsoleteKeys = createLazy(
    () => new Set(this.obsolete.flatMap(({ id, name = id }) => [normalizeId(id), normalizeName(name)])),
  );
  private readonly getNameCounts = createLazy(() => {
    const counts = new Map<string | undefined, number>();
    for (const { name } of this.terms) counts.set(name, (counts.get(name) ?? 0) + 1);
    return counts;
  });

  constructor({ terms, resolveId }: ParsedTerms) {
    this.terms = terms.filter(({ isObsolete }) => !isObsolete);
    this.obsolete = terms.filter(({ isObsolete }) => isObsolete);
    this.resolveId = resolveId;
    for (const [term, { aliases }] of this.terms.entries()) for (const alias of aliases) this.byId.set(alias, term);
    for (const [term, { id }] of this.terms.entries()) this.byId.set(id, term);
  }

  /** Returns the non-obsolete term with exactly this id or alternative id. */
  findById(id: string): number | undefined {
    return this.byId.get(id);
  }

  isObsolete(rawName: string): boolean {
    return this.getObsoleteKeys().has(normalizeId(rawName)) || this.getObsoleteKeys().has(normalizeName(rawName));
  }

  /** Matches by id, name, exact synonym, then inexact synonym. At each level, a case-sensitive match has priority. */
  findTerm(rawName: string): number | LookupFailure {
    if (this.resolveId) return this.byId.get(this.resolveId(rawName) ?? "") ?? "unknown";
    const exact = this.byId.get(rawName);
    if (exact !== undefined) return exact;
    const matchingTerms = this.getIdIndex().get(normalizeId(rawName)) ?? this.findByName(rawName);
    if (matchingTerms.length === 0) return this.isObsolete(rawName) ? "obsolete" : "unknown";
    return matchingTerms.length === 1 ? matchingTerms[0] : "ambiguous";
  }

  /** Returns the label for display and queries: the term's name, plus its id if the name is not unique. */
  getLabel(term: number): string {
    const { id, name } = this.terms[term] ?? { id: "(root)" };
    return (name ? (this.getNameCounts().get(name) === 1 ? name : `${name} (${id})`) : id).normalize();
  }

  /** The phrases by which a text may mention a term. */
  getPhrases(term: number): string[] {
    const { id, name = id } = this.terms[term];
    return getNamesByPriority({ ...this.terms[term], name }).flat();
  }

  private findByName(rawName: string): number[] {
    const key = normalizeName(rawName);
    const candidates = this.getNameIndex().get(key) ?? [];
    if (candidates.length < 2) return candidates;
    for (const priority of [0, 1, 2]) {
      for (const isMatch of [(name: string) => name === rawName, (name: string) => normalizeName(name) === key]) {
        const matchingTerms = candidates.filter((term) => getNamesByPriority(this.terms[term])[priority].some(isMatch));
        if (matchingTerms.length > 0) return matchingTerms;
      }
    }
    return candidates;
  }

  private buildIndex(getTexts: (term: Term) => string[], getKey: (text: string) => string): Map<string, number[]> {
    const index = new Map<string, number[]>();
    this.terms.forEach((entry, term) => {
      for (const text of getTexts(entry)) {
        const terms = getOrInsertComputed(index, getKey(text), (): number[] => []);
        if (terms.at(-1) !== term) terms.push(term);
      }
    });
    return index;
  }
}
