import { type LineLocation, toLineLocation } from "../../core/source-location.ts";
import type { AnalysisContext, HasSources } from "../context.ts";
import { compareLines, computeFindings, type Finding } from "./findings.ts";
import { type EvaluatedFeatures, getEvaluatedFeatures } from "./firings.ts";
import { type BlameStatistics, getGroupCounts } from "./group-counts.ts";
import { getLineReferences } from "./line-references.ts";
import { type BlameQueries, createBlameQueries, createLineQuery } from "./terms.ts";

interface BlamedLine extends LineLocation, BlameStatistics {
  /** The names that it writes, with `{}` for each computed part. */
  pattern: string;
  /** The line's reference in queries and in `lineDetail` requests. */
  address: string;
  queries: BlameQueries;
  /** Why it did not fire: it only did in training, or it was written after the run. */
  silence?: "trained" | "new";
  diagnostic?: Finding;
}

export interface BlamedLines {
  model: string;
  /** The singular noun for the counted unit, followed by the unit count and the error count. */
  unit: string;
  units: number;
  errors: number;
  basis: EvaluatedFeatures["basis"];
  /** Whether the weights reproduce the predictions. If not, `fixes` and `breaks` are absent. */
  reproduces: boolean;
  /** The number of feature names from the user's code that could not be traced to a line. */
  untraced: number;
  /** In the order of the code. */
  lines: BlamedLine[];
}

export async function getBlamedLines(context: AnalysisContext & HasSources): Promise<BlamedLines> {
  const { model, outcomes, rows, dataset } = context;
  const evaluated = await getEvaluatedFeatures(model, outcomes);
  const { locations, findings } = await computeFindings(context);
  const { sites, lines, grouping } = locations;
  const counts = getGroupCounts(evaluated, rows, grouping);
  const addresses = getLineReferences(lines);
  const describeLine = (index: number): BlamedLine => {
    const { isCandidate, patterns, weights, hasRun } = lines[index];
    const [address, statistics, diagnostic] = [addresses[index], counts.getStatistics(index), findings[index]];
    const isTrained = statistics.fires === 0 && weights.length > 0 && diagnostic?.kind !== "dead";
    return {
      ...toLineLocation(lines[index]),
      ...(isCandidate && { isCandidate }),
      pattern: patterns.join(", "),
      ...statistics,
      address,
      queries: createBlameQueries(model, evaluated, address, createLineQuery(address)),
      silence: hasRun === false ? "new" : isTrained ? "trained" : undefined,
      diagnostic,
    };
  };
  return {
    model: model.source.name,
    unit: evaluated.units.isPerToken ? "token" : dataset.nouns.example,
    units: counts.units,
    errors: counts.errors,
    basis: evaluated.basis,
    reproduces: evaluated.linear?.reproduces ?? false,
    untraced: model.source.features
      ? sites.reduce((sum, featureSites) => sum + Number(featureSites.length === 0), 0)
      : 0,
    lines: [...lines.keys()].sort((first, second) => compareLines(lines[first], lines[second])).map(describeLine),
  };
}
