import { type CacheTable, getOrInsertComputed } from "../../core/collections/memoization.ts";
import type { FeatureData } from "../../core/features.ts";
import { type LineLocation, toLineLocation } from "../../core/source-location.ts";
import { toPortablePath } from "../../paths.ts";
import type { Site, SourceIndex } from "../../sources/types.ts";
import type { Model } from "../../tasks/task.ts";
import type { HasCache, HasExperiment, HasSources } from "../context.ts";
import { loadFeatureData } from "../explanation/contributions.ts";
import { createGrouping, type Grouping, isSameGrouping } from "./grouping.ts";
import { SourceSnapshot } from "./source-snapshot.ts";

const NO_SITES: readonly Site[] = [];

/** A line that makes features, or is meant to. */
export interface CodeLine extends LineLocation {
  /** Relative to the experiment. */
  path: string;
  patterns: string[];
  /** The indexes of the weight names that are traced to this line. */
  weights: number[];
  /** Whether the line was there when the results were written, if that is known. */
  hasRun: boolean | undefined;
}

/** The source locations of a model's features in the current code. */
export interface FeatureLocations {
  /** By feature code. */
  sites: readonly (readonly Site[])[];
  /** Those of the features first, numbered as in `grouping`; then those that only have weights, or nothing. */
  lines: CodeLine[];
  /** Its identity is stable across edits that only move lines, so that cached counts stay valid. */
  grouping: Grouping;
}

/** The latest result of `getFeatureLocations`, with the revision of the source index that it was traced in. */
const locationCache: CacheTable<{ model: string }, { revision?: number; locations?: FeatureLocations }> = {};

export async function getFeatureLocations(
  context: HasExperiment & HasCache & HasSources,
  model: Model,
): Promise<FeatureLocations> {
  const { reader } = context;
  const featureData = await loadFeatureData(model);
  const { name, features } = model.source;
  const latest = context.getOrCompute(locationCache, { model: name }, () => ({}));
  // Offdiag's own models have features too, but no code of the user's made them.
  if (!features) {
    latest.locations ??= createEmptyLocations(featureData);
    return latest.locations;
  }

  const index = await context.sources();
  const snapshot = await reader.getOrCompute(
    `code behind ${features}`,
    [features],
    async () => new SourceSnapshot(reader.locate(features)),
  );
  if (!latest.locations || latest.revision !== index.revision) {
    const locations = locateFeatures(featureData, index, snapshot, reader.experiment.directory);
    if (latest.locations && isSameGrouping(latest.locations.grouping, locations.grouping))
      locations.grouping = latest.locations.grouping;
    latest.locations = locations;
    latest.revision = index.revision;
  }
  return latest.locations;
}

function createEmptyLocations({ features }: FeatureData): FeatureLocations {
  return {
    sites: features.names.map(() => NO_SITES),
    lines: [],
    grouping: createGrouping(
      0,
      features.names.map(() => []),
    ),
  };
}

function locateFeatures(
  { features, weights, sources }: FeatureData,
  index: SourceIndex,
  snapshot: SourceSnapshot,
  directory: string,
): FeatureLocations {
  const names = [...features.names];
  const codeOfWeight = new Int32Array(weights?.names.length ?? 0).fill(-1);
  weights?.indexOfFeature.forEach((weight, code) => {
    if (weight >= 0) codeOfWeight[weight] = code;
  });
  weights?.names.forEach((name, weight) => {
    if (codeOfWeight[weight] < 0) codeOfWeight[weight] = names.push(name) - 1;
  });

  // All names are traced together, since only the whole set shows whether bare words come from a vocabulary.
  const sites = index.trace(names);
  if (sources.size > 0) overrideSites(sites, names, sources, (location) => snapshot.getCurrentLine(index, location));

  const lines: CodeLine[] = [];
  const indexByLocation = new Map<string, number>();
  const getLineIndex = (site: Site): number => {
    const { file, cell, line, pattern, isCandidate } = site;
    const lineIndex = getOrInsertComputed(indexByLocation, `${cell} ${line} ${file}`, () => {
      const path = toPortablePath(directory, file);
      return lines.push({ ...toLineLocation(site), isCandidate, path, patterns: [], weights: [], hasRun: true }) - 1;
    });
    // A line is a candidate only if all of its sites are.
    if (!isCandidate) lines[lineIndex].isCandidate = undefined;
    if (!lines[lineIndex].patterns.includes(pattern)) lines[lineIndex].patterns.push(pattern);
    return lineIndex;
  };
  const lineIndexesBySites = new Map<readonly Site[], number[]>();
  const getLineIndexes = (nameSites: readonly Site[]): number[] =>
    lineIndexesBySites.get(nameSites) ??
    getOrInsertComputed(lineIndexesBySites, nameSites, () => [...new Set(nameSites.map(getLineIndex))]);

  const featureSites = sites.slice(0, features.names.length);
  const linesOfFeature = featureSites.map(getLineIndexes);
  const grouping = createGrouping(lines.length, linesOfFeature);
  codeOfWeight.forEach((code, weight) => {
    for (const lineIndex of getLineIndexes(sites[code])) lines[lineIndex].weights.push(weight);
  });
  const tracedCount = lines.length;
  for (const site of index.getFeatureSites([...lineIndexesBySites.keys()].flat())) getLineIndex(site);
  for (const { file } of lines) snapshot.captureFile(index, file);
  for (const line of lines.slice(tracedCount)) line.hasRun = snapshot.hasRun(index, line);
  return { sites: featureSites, lines, grouping };
}

/** Features that the features file assigns to one line share a site, whose pattern is their common prefix. */
function overrideSites(
  sites: (readonly Site[])[],
  names: readonly string[],
  sources: FeatureData["sources"],
  getCurrentLine: (location: LineLocation) => number,
): void {
  const shared = new Map<string, { start: string; sites: [Site] }>();
  names.forEach((name, code) => {
    const source = sources.get(name);
    if (!source) return;
    const { file, line = 1 } = source;
    const sharedSite = getOrInsertComputed(shared, `${line} ${file}`, () => ({
      start: name,
      sites: [{ file, line: getCurrentLine({ file, line }), pattern: name }] as [Site],
    }));
    while (!name.startsWith(sharedSite.start)) sharedSite.start = sharedSite.start.slice(0, -1);
    if (name !== sharedSite.sites[0].pattern) sharedSite.sites[0].pattern = `${sharedSite.start}{}`;
    sites[code] = sharedSite.sites;
  });
}
