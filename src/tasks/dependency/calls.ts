import {
  type Breakdown,
  createLabelBreakdown,
  createLengthBreakdown,
  type ParseOverview,
} from "../../core/metrics/breakdowns.ts";
import { computePairConfusion, forEachUnit } from "../../core/metrics/label-pairs.ts";
import { createComparison, createModelComparison } from "../../core/query/build.ts";
import type { SourceLocation } from "../../core/source-location.ts";
import type { Selection } from "../task.ts";
import type { LabelTables, Sentences } from "./conllu.ts";
import { arcLengthBins, arcStatuses, type DependencyOutcomes, getArcLengthBin } from "./outcomes.ts";

interface Arc {
  /** A word's number, from 1, or 0 for the root. */
  head: number;
  relation: string;
  /** The part-of-speech tag of the dependent. */
  tag: string;
}

export interface SentenceArcs {
  words: {
    form: string;
    gold: Arc;
    /** The length band of the gold arc. */
    lengthBin: string;
    predicted?: Arc;
    status?: (typeof arcStatuses)[number];
  }[];
  /** The source location of the predicted parse, if there is one. */
  location?: SourceLocation;
}

export function getSentenceLengths({ offsets, lines }: Sentences): Float64Array {
  return Float64Array.from(lines, (_, row) => offsets[row + 1] - offsets[row]);
}

function computeArcLengthBreakdown({ model, outcomes, rows }: Selection<DependencyOutcomes>): Breakdown {
  const bins = outcomes.getLengthBins();
  const counts = arcLengthBins.map(() => arcStatuses.map(() => 0));
  forEachUnit(outcomes.gold.offsets, rows, (word) => void counts[bins[word]][outcomes.statusByWord[word]]++);
  const getBinRows = (name: string, bin: number): Breakdown["rows"] => {
    const [right, wrongHead, wrongLabel] = counts[bin];
    const total = right + wrongHead + wrongLabel;
    const linkedCounts = [
      { count: total, query: createComparison("arc", name) },
      { count: total - right, query: createModelComparison(model.source.name, "wrong_arc", name) },
    ];
    return total > 0 ? [{ name, counts: linkedCounts, scores: [(right + wrongLabel) / total, right / total] }] : [];
  };
  return { counts: ["gold", "wrong"], scores: ["UAS", "LAS"], rows: arcLengthBins.flatMap(getBinRows) };
}

export function computeArcOverview(selection: Selection<DependencyOutcomes>): ParseOverview {
  const { model, outcomes, rows } = selection;
  const { name } = model.source;
  const lengths = getSentenceLengths(outcomes.gold);
  const scores = { uas: "UAS", las: "LAS" };
  return {
    ...createLabelBreakdown(name, outcomes.countLabels(rows)),
    byLength: createLengthBreakdown({ model: name, outcomes, rows }, { field: "length", lengths }, scores),
    byArcLength: computeArcLengthBreakdown(selection),
    labels: computePairConfusion(outcomes.relations, rows),
    tags: computePairConfusion(outcomes.tags, rows),
  };
}

export function getSentenceArcs(
  gold: Sentences,
  labels: LabelTables,
  outcomes: DependencyOutcomes | undefined,
  row: number,
): SentenceArcs {
  const getArc = (side: Record<"heads" | "relations" | "tags", ArrayLike<number>>, word: number): Arc => ({
    head: side.heads[word],
    relation: labels.relations.names[side.relations[word]],
    tag: labels.tags.names[side.tags[word]],
  });
  const parsedOutcomes = outcomes?.missing?.[row] ? undefined : outcomes;
  const words = gold.words[row].split("\t").map((form, index) => {
    const word = gold.offsets[row] + index;
    const evaluation = parsedOutcomes && {
      predicted: getArc(parsedOutcomes.parser, word),
      status: arcStatuses[parsedOutcomes.statusByWord[word]],
    };
    return {
      form,
      gold: getArc(gold, word),
      lengthBin: arcLengthBins[getArcLengthBin(gold.heads[word], index)],
      ...evaluation,
    };
  });
  if (!parsedOutcomes) return { words };
  const { treebank, parseIndexes } = parsedOutcomes.parser;
  return { words, location: { file: treebank.file.path, line: treebank.lines[parseIndexes[row]] } };
}
