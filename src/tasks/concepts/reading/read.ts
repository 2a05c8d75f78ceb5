import { InputError } from "../../../core/errors.ts";
import { createComparison, createModelComparison } from "../../../core/query/build.ts";
import { alignToExamples, readJoinedTables } from "../../../data/join.ts";
import { createColumnError } from "../../../data/joining/roles.ts";
import { formatCountWithNoun, formatList } from "../../../data/message-format.ts";
import { warnAboutMissingPredictions } from "../../../data/missing.ts";
import type { JoinedModel, JoinedTables, Reader, Table } from "../../../data/types.ts";
import { type ConceptData, type ConceptListGetter, ConceptTable } from "../concept-table.ts";
import type { LookupFailure } from "../ontology/lexicon.ts";
import { readOntology } from "../ontology/ontology.ts";
import { createSimilarity } from "../ontology/similarity.ts";
import type { ConceptsSettings } from "../settings.ts";
import { readConceptLists } from "./lists.ts";

const lookupFailureClauses: Record<LookupFailure, string> = {
  unknown: "that the ontology lacks",
  obsolete: "that the ontology marks as obsolete",
  ambiguous: "whose name matches several terms",
};

export async function readConceptData(reader: Reader): Promise<ConceptData> {
  const { file } = reader.experiment;
  const settings: ConceptsSettings = reader.experiment.settings;
  if (settings.ontology === undefined) {
    const reason =
      'the concepts task needs an "ontology": an OBO or OWL file, a child,parent table, or a WordNet directory.';
    throw new InputError(`${reader.experiment.name}: ${reason}`, { file });
  }
  // Registers the file for watching, even if reading the examples throws.
  reader.locate(settings.ontology);
  const joined = await readJoinedTables(reader);
  const ontology = await readOntology(reader, settings.ontology);
  const concepts = new ConceptTable(ontology);
  const { table, goldColumn } = joined;
  if (goldColumn === undefined) throw createMissingColumnError(table, "gold");

  const readListColumn = async (
    sourceTable: Table,
    column: string,
    model?: JoinedModel,
  ): Promise<ConceptListGetter> => {
    const { codes, lists } = await readConceptLists(sourceTable, column, concepts, ontology.lexicon);
    const orderedCodes = model ? alignToExamples(model, codes, -1) : codes;
    return (row) => lists[orderedCodes[row]];
  };
  const gold = await readListColumn(table, goldColumn);
  const models: ConceptData["models"] = [];
  for (const model of joined.models) {
    const { source, predictionColumn } = model;
    if (!model.table) throw new InputError(`${source.name}: a concepts model needs "predictions".`, { file });
    if (predictionColumn === undefined)
      throw createMissingColumnError(model.table, "prediction", model.table === table ? undefined : source.name);
    models.push({ source, predicted: await readListColumn(model.table, predictionColumn, model) });
  }
  const similarity = createSimilarity(settings.similarity ?? "lch", ontology.distances);
  const conceptData = {
    examples: await joined.examples(),
    roles: joined.roles,
    ontology,
    concepts,
    similarity,
    gold,
    models,
  };
  await validateConcepts(reader, joined, conceptData);
  return conceptData;
}

function createMissingColumnError(table: Table, role: "gold" | "prediction", model?: string): InputError {
  const reason = `no column is named "${role}". It has ${formatList(table.columns)}. Choose the one that lists concepts under "columns".`;
  return createColumnError(table, reason, role, model);
}

/** Warns about unresolved concepts and missing predictions. Throws if no concept is in the ontology. */
async function validateConcepts(
  reader: Reader,
  joined: JoinedTables,
  { examples, concepts, gold, models }: ConceptData,
): Promise<void> {
  let hasKnownConcept = false;
  const reportUnresolvedConcepts = (
    sourceName: string,
    getConcepts: ConceptListGetter,
    table: Table | undefined,
    query: string,
  ): string[] => {
    const unresolvedConcepts = new Set<number>();
    for (let row = 0; row < examples.count; row++) {
      for (const concept of getConcepts(row) ?? []) {
        if (concept < 0) unresolvedConcepts.add(concept);
        else hasKnownConcept = true;
      }
    }
    for (const [lookupFailure, clause] of Object.entries(lookupFailureClauses)) {
      const names = [...unresolvedConcepts]
        .filter((concept) => concepts.getLookupFailure(concept) === lookupFailure)
        .map((concept) => concepts.getLabel(concept));
      if (names.length === 0) continue;
      const message = `${sourceName} has ${formatCountWithNoun(names.length, "concept")} ${clause}, counted in exact matches but left out of the similarities: ${formatList(names)}.`;
      reader.warn({ message, file: table?.file, query });
    }
    return Array.from(unresolvedConcepts, (concept) => concepts.getLabel(concept));
  };

  const unresolvedConcepts = reportUnresolvedConcepts(
    "The gold",
    gold,
    joined.table,
    createComparison("gold_unknown", "", "~"),
  );
  for (const [index, { source, predicted }] of models.entries()) {
    reportUnresolvedConcepts(
      source.name,
      predicted,
      joined.models[index].table,
      createModelComparison(source.name, "unknown", "", "~"),
    );
    await warnAboutMissingPredictions(reader, examples, {
      model: source.name,
      isMissing: (row) => !predicted(row),
      field: "concepts",
    });
  }
  if (!hasKnownConcept && unresolvedConcepts.length > 0) {
    const settings: ConceptsSettings = reader.experiment.settings;
    const reason = `${settings.ontology} has none of the concepts in this file, such as ${formatList(unresolvedConcepts.slice(0, 3))}.`;
    throw new InputError(`${joined.table.name}: ${reason}`, { file: joined.table.file });
  }
}
