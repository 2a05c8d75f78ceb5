import { createLazy, getOrInsertComputed } from "../../core/collections/memoization.ts";
import type { Weights } from "../../core/features.ts";
import { computeSum } from "../../core/metrics/metric.ts";
import { formatLinePosition, type LineLocation, toLineLocation } from "../../core/source-location.ts";
import { formatCount, formatCountWithNoun } from "../../core/text/format.ts";
import type { Model } from "../../tasks/task.ts";
import type { AnalysisContext, HasSources } from "../context.ts";
import { type CodeLine, type FeatureLocations, getFeatureLocations } from "./feature-locations.ts";
import { type EvaluatedFeatures, getEvaluatedFeatures } from "./firings.ts";
import { countSupport, getLineProfiles, type LineProfile } from "./profiles.ts";

/** With fewer units than this, no findings are reported. */
const MIN_UNITS = 50;
/** The minimum number of repeats for a coincidence to be reported as a bug. */
const MIN_REPEATS = 30;
/** With more of its weights at 0 than this, a model is sparse by design, and a weight of 0 is no sign of a bug. */
const MAX_ZERO_WEIGHT_FRACTION = 0.25;
const INTERCEPT_NAME = /(?:^|[\W_])(?:bias|intercept|const|constant|offset|prior|one|ones)(?:$|[\W_])/i;

/** Why a line looks like a bug. */
export interface Finding {
  kind: "dead" | "constant" | "duplicate" | "leak" | "unknown";
  message: string;
  /** The line that this one duplicates. */
  original?: LineLocation;
}

/** The per-line results for one model. */
interface LineInspection {
  evaluated: EvaluatedFeatures;
  locations: FeatureLocations;
  profiles: LineProfile[];
  findings: (Finding | undefined)[];
}

/** By line of the selected model. Models may use different parts of one file, so a finding needs them all to agree. */
export async function computeFindings(
  context: AnalysisContext & HasSources,
): Promise<Pick<LineInspection, "locations" | "findings">> {
  const inspection = await inspectModel(context, context.model);
  const findings = [...inspection.findings];
  for (const model of context.dataset.models) {
    if (model === context.model || !model.source.features || !findings.some(Boolean)) continue;
    // The error for another model's unreadable file is reported when that model is selected.
    const other = await inspectModel(context, model).catch(() => undefined);
    findings.forEach((finding, index) => {
      if (finding && (!other || contradictsFinding(other, inspection.locations.lines[index], finding)))
        findings[index] = undefined;
    });
  }
  return { locations: inspection.locations, findings };
}

function contradictsFinding(
  { evaluated, locations, profiles, findings }: LineInspection,
  codeLine: CodeLine,
  { kind }: Finding,
): boolean {
  const index = locations.lines.findIndex((line) => compareLines(line, codeLine) === 0);
  if (index < 0 || findings[index]?.kind === kind) return false;
  if (kind === "unknown" && !evaluated.featureData.weights) return false;
  return profiles[index]?.fires > 0 || (kind === "dead" && locations.lines[index].weights.length > 0);
}

async function inspectModel(context: AnalysisContext & HasSources, model: Model): Promise<LineInspection> {
  const evaluated = await getEvaluatedFeatures(model, context.getOutcomes(model.source.name));
  const locations = await getFeatureLocations(context, model);
  const profiles = getLineProfiles(evaluated, locations.grouping);
  const hasEnoughUnits = evaluated.units.outcomeCodes.length >= MIN_UNITS;
  const noun = evaluated.units.isPerToken ? "token" : context.dataset.nouns.example;
  return {
    evaluated,
    locations,
    profiles,
    findings: hasEnoughUnits ? inspectLines(evaluated, locations.lines, profiles, noun) : [],
  };
}

function inspectLines(
  evaluated: EvaluatedFeatures,
  lines: CodeLine[],
  profiles: LineProfile[],
  noun: string,
): (Finding | undefined)[] {
  const { features, weights } = evaluated.featureData;
  const units = evaluated.units.outcomeCodes.length;
  const unitCountText = formatCountWithNoun(units, noun);
  const support = countSupport(evaluated);
  const minority = computeSum(support) - support.reduce((max, count) => Math.max(max, count), 0);
  // If no line's features have weights, the weights file is wrong, not the code.
  const doWeightsMatch = weights && profiles.some(({ weightedNameCount }) => weightedNameCount > 0);
  const isSparse = createLazy(
    () =>
      !weights ||
      weights.names.filter((_, weightIndex) => !hasWeight(weights, weightIndex)).length >
        MAX_ZERO_WEIGHT_FRACTION * weights.names.length,
  );
  const originals = findDuplicateOriginals(lines, profiles);

  return lines.map((line, index): Finding | undefined => {
    const patternText = `"${line.patterns.join('", "')}"`;
    const profile: LineProfile | undefined = profiles[index];
    if (!profile?.fires) {
      // A name that only the weights list did fire in training. One that the features list as 0 is listed regardless.
      const isWeightless = (): boolean =>
        !isSparse() && !line.weights.some((weightIndex) => weights && hasWeight(weights, weightIndex));
      if (!doWeightsMatch || !line.hasRun || (line.weights.length > 0 && !(profile && isWeightless())))
        return undefined;
      const message = `${patternText} never fires: it is in none of the ${unitCountText} of the last run, and has no weight.`;
      return { kind: "dead", message };
    }
    if (profile.isUniform && profile.fires === units) {
      if (INTERCEPT_NAME.test(features.names[profile.sample])) return undefined;
      return {
        kind: "constant",
        message: `${patternText} has one value on all ${unitCountText}, so it tells none apart.`,
      };
    }
    if (profile.predictsGold && minority >= MIN_REPEATS)
      return {
        kind: "leak",
        message: `${patternText} predicts the gold of every ${noun}, so it probably leaks the answer.`,
      };

    // Names that each occur once, as long n-grams do, may all be new to the weights by chance.
    const trialCount = line.weights.length > 0 ? profile.entries - profile.names : profile.fires;
    if (doWeightsMatch && profile.weightedNameCount === 0 && trialCount >= MIN_REPEATS) {
      const message = `${patternText} fires on ${formatCountWithNoun(profile.fires, noun)}, but the weights know none of its features. Did training make them the same way?`;
      return { kind: "unknown", message };
    }
    const original = originals.get(line);
    if (!original) return undefined;
    const locationText =
      original.file === line.file && original.cell === line.cell
        ? `line ${original.line}`
        : `${original.path}:${formatLinePosition(original)}`;
    const message = `${patternText} duplicates "${original.patterns[0]}" on ${locationText}: they agree on all ${formatCount(profile.fires)} firings.`;
    return { kind: "duplicate", message, original: toLineLocation(original) };
  });
}

function hasWeight({ columns }: Weights, index: number): boolean {
  return columns.some((column) => column[index] !== 0);
}

/** For each line that repeats an earlier one under other names, that earlier line. */
function findDuplicateOriginals(lines: CodeLine[], profiles: LineProfile[]): Map<CodeLine, CodeLine> {
  const firstIndexByKey = new Map<string, number>();
  const originals = new Map<CodeLine, CodeLine>();
  const sortedIndexes = [...profiles.keys()].sort((first, second) => compareLines(lines[first], lines[second]));
  for (const index of sortedIndexes) {
    const { fires, entries, names, fingerprint, sample } = profiles[index];
    if (entries - names < MIN_REPEATS) continue;
    // Lines with unequal numbers of weights differed in training.
    const first = getOrInsertComputed(
      firstIndexByKey,
      [fires, entries, names, fingerprint, lines[index].weights.length].join(),
      () => index,
    );
    // Lines that write the same names, as the branches of an `if` do, cannot be told apart at all.
    if (profiles[first].sample !== sample) originals.set(lines[index], lines[first]);
  }
  return originals;
}

export function compareLines(first: CodeLine, second: CodeLine): number {
  if (first.path !== second.path) return first.path < second.path ? -1 : 1;
  return (first.cell ?? 0) - (second.cell ?? 0) || first.line - second.line;
}
