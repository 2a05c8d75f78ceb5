import { type Diagnostic, InputError } from "../../../core/errors.ts";
import { tryStat } from "../../../data/files/paths.ts";
import { formatCountWithNoun, quoteValue } from "../../../data/message-format.ts";
import type { Reader } from "../../../data/types.ts";
import { Distances } from "./distances.ts";
import { readEdgeTable } from "./formats/edge-table.ts";
import { isThesaurus, readThesaurus } from "./formats/nci-thesaurus.ts";
import { isObo, readObo } from "./formats/obo.ts";
import { readOwl } from "./formats/owl.ts";
import { readWordNet } from "./formats/wordnet.ts";
import { buildHierarchy } from "./hierarchy.ts";
import { Lexicon } from "./lexicon.ts";
import type { ParsedTerms } from "./terms.ts";

/** The cost of a distance is linear in the depth. Real ontologies have a few dozen levels. */
const MAX_DEPTH = 1000;
const MAX_REPORTED_CYCLE_TERMS = 12;

export interface Ontology {
  lexicon: Lexicon;
  distances: Distances;
}

/** The result is cached until the ontology's files change. */
export function readOntology(reader: Reader, path: string): Promise<Ontology> {
  return reader.getOrCompute("ontology", [path], async () =>
    buildOntology(reader, path, await readTerms(reader, path)),
  );
}

async function readTerms(reader: Reader, path: string): Promise<ParsedTerms> {
  if (tryStat(reader.locate(path))?.isDirectory()) return readWordNet(reader, path);
  const file = reader.file(path);
  const head = await file.readHead();
  if (/^\s*<(\?xml|!|[\w:.-]+[\s>])/.test(head)) return readOwl(file);
  if (isObo(head)) return readObo(file);
  if (isThesaurus(head)) return readThesaurus(file);
  if (/^(@prefix |@base |PREFIX |Prefix[(:]|Ontology[(:])/m.test(head))
    throw file.createInputError("this is Turtle or another syntax of OWL. Save it as RDF/XML or OBO.");
  if (/^ +1 This software and database/.test(head))
    throw file.createInputError('this is one file of WordNet. Set "ontology" to its directory.');
  return readEdgeTable(await reader.table(path));
}

function buildOntology(reader: Reader, path: string, parsedTerms: ParsedTerms): Ontology {
  const lexicon = new Lexicon(parsedTerms);
  const { terms } = lexicon;
  const createDiagnostic = (reason: string, line?: number): Diagnostic => ({
    message: `${line ? `${path}, line ${line}` : path}: ${reason}`,
    file: reader.locate(path),
    line,
  });
  const createError = (reason: string, line?: number): InputError => {
    const { message, ...location } = createDiagnostic(reason, line);
    return new InputError(message, location);
  };
  if (terms.length === 0) throw createError("this ontology has no terms, or only obsolete ones.");

  const danglingLinks: { parent: string; line?: number }[] = [];
  const hierarchy = buildHierarchy(
    terms.map(({ parents, line }) => {
      const activeParents: number[] = [];
      for (const parent of parents) {
        const term = lexicon.findById(parent);
        if (term !== undefined) activeParents.push(term);
        else if (!lexicon.isObsolete(parent)) danglingLinks.push({ parent, line });
      }
      return activeParents;
    }),
  );
  if ("cycle" in hierarchy) {
    const { cycle } = hierarchy;
    const names = cycle.slice(0, MAX_REPORTED_CYCLE_TERMS).map((term) => {
      const { id, name } = terms[term];
      return name ? `${quoteValue(name)} (${id})` : quoteValue(id);
    });
    const rest = cycle.length > names.length ? [`${cycle.length - names.length} more`] : [];
    throw createError(
      `the is-a links form a cycle: ${[...names, ...rest, names[0]].join(" → ")}.`,
      terms[cycle[0]].line,
    );
  }
  if (hierarchy.maxDepth > MAX_DEPTH)
    throw createError(
      `the ontology is ${formatCountWithNoun(hierarchy.maxDepth, "level")} deep, which exceeds the limit of ${formatCountWithNoun(MAX_DEPTH, "level")}.`,
    );
  if (terms.every(({ parents }) => parents.length === 0))
    reader.warn(createDiagnostic("the ontology has no is-a links, so all terms are equally distant."));
  if (danglingLinks.length > 0) {
    const [{ parent, line }] = danglingLinks;
    const links = formatCountWithNoun(danglingLinks.length, "is-a link");
    reader.warn(createDiagnostic(`ignored ${links} to undefined terms, such as ${quoteValue(parent)}.`, line));
  }
  return { lexicon, distances: new Distances(hierarchy) };
}
