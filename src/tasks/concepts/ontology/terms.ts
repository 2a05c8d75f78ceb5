/** A concept as declared in an ontology file. */
export interface Term {
  id: string;
  name?: string;
  /** The ids of its is-a parents. */
  parents: string[];
  /** Alternative ids. */
  aliases: string[];
  synonyms: string[];
  /** Broad, narrow and related synonyms. Any term's exact synonyms have priority over them. */
  inexactSynonyms: string[];
  isObsolete?: boolean;
  line?: number;
}

/** The result of parsing an ontology file. */
export interface ParsedTerms {
  terms: Term[];
  /** Resolves a concept name to a term id, for formats that have their own naming rules. */
  resolveId?(rawName: string): string | undefined;
}

export function createTerm(id: string, line?: number): Term {
  return { id, name: undefined, parents: [], aliases: [], synonyms: [], inexactSynonyms: [], isObsolete: false, line };
}

/** The id at the end of an IRI: `…/obo/HP_0000001` is `HP:0000001`, and `…/Thesaurus.owl#C3262` is `C3262`. */
export function getShortId(iri: string): string {
  const lastSegment = /^<?(?:https?:\/\/|#)/.test(iri)
    ? iri
        .replace(/\/?>?$/, "")
        .split(/[#/]/)
        .at(-1)
    : undefined;
  if (!lastSegment) return iri;
  return iri.includes("/obo/") && !iri.includes("#") ? lastSegment.replace("_", ":") : lastSegment;
}
