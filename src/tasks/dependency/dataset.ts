import { createLazy } from "../../core/collections/memoization.ts";
import { getOverviewQueries, type ParseOverview } from "../../core/metrics/breakdowns.ts";
import { createLabelField } from "../../core/metrics/label-pairs.ts";
import { createParsedExamples, type ParsedColumn } from "../../data/parsed-examples.ts";
import { getTreebankRoles } from "../../data/treebanks.ts";
import type { Reader } from "../../data/types.ts";
import { defineRecordingPlan, parseOverviewCall } from "../recording.ts";
import type { Dataset, Selection } from "../task.ts";
import { computeArcOverview, getSentenceArcs, getSentenceLengths, type SentenceArcs } from "./calls.ts";
import { createLabelTables, readConllu, type Sentences } from "./conllu.ts";
import { arcLengthBins, arcMetrics, computeArcBands, type DependencyOutcomes, evaluateModel } from "./outcomes.ts";
import { type ParserOutput, readParserOutput } from "./read.ts";

export type DependencyCalls = {
  arcOverview(selection: Selection<DependencyOutcomes>): ParseOverview;
  sentenceArcs(selection: Selection<DependencyOutcomes>, input: { row: number }): SentenceArcs;
};

function getMetadataColumns(gold: Sentences): ParsedColumn[] {
  const columns: ParsedColumn[] = [{ name: "length", kind: "number", values: getSentenceLengths(gold) }];
  if (gold.documents.some(Boolean)) columns.push({ name: "document", kind: "category", values: gold.documents });
  return columns;
}

export async function readDataset(reader: Reader): Promise<Dataset<DependencyOutcomes>> {
  const labels = createLabelTables();
  const gold = await readConllu(reader.file(reader.experiment.settings.examples), labels);
  const { file, lines, ids, offsets } = gold;
  const parsers: ParserOutput[] = [];
  for (const source of reader.experiment.models) parsers.push(await readParserOutput(reader, source, gold, labels));

  const calls: DependencyCalls = {
    arcOverview: computeArcOverview,
    sentenceArcs: (selection, { row }) =>
      getSentenceArcs(gold, labels, parsers.length > 0 ? selection.outcomes : undefined, row),
  };
  return {
    examples: await createParsedExamples(reader, {
      file,
      ids,
      lines,
      getText: (row) => gold.words[row].replaceAll("\t", " "),
      metadata: getMetadataColumns(gold),
    }),
    roles: getTreebankRoles(gold, parsers),
    nouns: { example: "sentence", unit: "arc", missing: "missing parse" },
    capabilities: { isStructural: true },
    metrics: arcMetrics,
    fields: {
      gold: createLabelField({ labels: labels.relations.names, offsets }, gold.relations),
      pos: createLabelField({ labels: labels.tags.names, offsets }, gold.tags),
      arc: createLazy(() => createLabelField({ labels: arcLengthBins, offsets }, computeArcBands(gold))()),
    },
    models: parsers.map((parser) => ({ source: parser.source, evaluate: () => evaluateModel(gold, parser, labels) })),
    calls,
    getGoldKey(row) {
      const [from, to] = [offsets[row], offsets[row + 1]];
      const names = gold.relations.slice(from, to).map((relation) => labels.relations.names[relation]);
      return [names, gold.heads.slice(from, to)].join(" ");
    },
    recorded: defineRecordingPlan(calls, {
      overview: { arcOverview: parseOverviewCall },
      example: ["sentenceArcs"],
      links: (selection) => getOverviewQueries(selection.model.source.name, computeArcOverview(selection)),
    }),
  };
}
