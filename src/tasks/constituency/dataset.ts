import { getOverviewQueries, type ParseOverview } from "../../core/metrics/breakdowns.ts";
import { createLabelField } from "../../core/metrics/label-pairs.ts";
import { createParsedExamples } from "../../data/parsed-examples.ts";
import { getTreebankRoles } from "../../data/treebanks.ts";
import type { Reader } from "../../data/types.ts";
import { defineRecordingPlan, parseOverviewCall } from "../recording.ts";
import type { Dataset, Selection } from "../task.ts";
import { computeBracketOverview, getSentenceTrees, type SentenceTrees } from "./calls.ts";
import { bracketMetrics } from "./metrics.ts";
import { type ConstituencyOutcomes, evaluateModel } from "./outcomes.ts";
import { type ParserOutput, readParserOutput } from "./read.ts";
import { createLabelTables, getSentenceText, readTreeFile } from "./trees.ts";

export type ConstituencyCalls = {
  bracketOverview(selection: Selection<ConstituencyOutcomes>): ParseOverview;
  sentenceTrees(selection: Selection<ConstituencyOutcomes>, input: { row: number }): SentenceTrees;
};

export async function readDataset(reader: Reader): Promise<Dataset<ConstituencyOutcomes>> {
  const labels = createLabelTables();
  const gold = await readTreeFile(reader.file(reader.experiment.settings.examples), labels);
  const { file, lines, brackets, tags } = gold;
  if (lines.length === 0) throw file.createInputError("the file contains no trees.");
  const parsers: ParserOutput[] = [];
  for (const source of reader.experiment.models) parsers.push(await readParserOutput(reader, source, gold, labels));

  const calls: ConstituencyCalls = {
    bracketOverview: computeBracketOverview,
    sentenceTrees: (selection, { row }) =>
      getSentenceTrees(gold, parsers.length > 0 ? selection.outcomes : undefined, row),
  };
  return {
    examples: await createParsedExamples(reader, {
      file,
      lines,
      getText: (row) => getSentenceText(gold, row),
      metadata: [{ name: "length", kind: "number", values: gold.lengths }],
    }),
    roles: getTreebankRoles(gold, parsers),
    nouns: { example: "sentence", unit: "bracket", missing: "failed parse" },
    capabilities: { isStructural: true },
    metrics: bracketMetrics,
    fields: {
      gold: createLabelField({ labels: labels.phrases.names, offsets: brackets.offsets }, brackets.labels),
      pos: createLabelField({ labels: labels.tags.names, offsets: tags.offsets }, tags.codes),
    },
    models: parsers.map((parser) => ({ source: parser.source, evaluate: () => evaluateModel(gold, parser, labels) })),
    calls,
    getGoldKey(row) {
      const [from, to] = [brackets.offsets[row], brackets.offsets[row + 1]];
      const names = brackets.labels.slice(from, to).map((label) => labels.phrases.names[label]);
      return [names, brackets.starts.slice(from, to), brackets.ends.slice(from, to)].join(" ");
    },
    recorded: defineRecordingPlan(calls, {
      overview: { bracketOverview: parseOverviewCall },
      example: ["sentenceTrees"],
      links: (selection) => getOverviewQueries(selection.model.source.name, computeBracketOverview(selection)),
    }),
  };
}
