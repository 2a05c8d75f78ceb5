import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { type LineLocation, toLineLocation } from "../../core/source-location.ts";
import { toPortablePath } from "../../paths.ts";
import type { Site } from "../../sources/types.ts";
import type { AnalysisContext, HasSources } from "../context.ts";
import { loadFeatureData } from "../explanation/contributions.ts";
import { getFeatureLocations } from "./feature-locations.ts";
import { getLabelNames, getLabelStatistics } from "./label-statistics.ts";
import { getLineDetail } from "./line-detail.ts";
import { type BlamedLines, getBlamedLines } from "./lines.ts";
import { getFeatureRanking } from "./ranking.ts";

export { blameTerms } from "./terms.ts";

/** The output of `offdiag blame`. Paths are relative to the experiment. */
export interface Blame extends BlamedLines {
  features?: Record<string, LineLocation>;
}

export const blameCalls = {
  blamedLines: getBlamedLines,
  lineDetail: getLineDetail,
  featureRanking: getFeatureRanking,
  labelNames: getLabelNames,
  labelStatistics: getLabelStatistics,

  /** Returns the source locations of each feature of the example in `row`. */
  async featureSites(
    context: AnalysisContext & HasSources,
    { row }: { row: number },
  ): Promise<[name: string, sites: readonly Site[]][]> {
    const [{ sites }, { features }] = await Promise.all([
      getFeatureLocations(context, context.model),
      loadFeatureData(context.model),
    ]);
    const codes = new Set(features.codes.subarray(features.offsets[row], features.offsets[row + 1]));
    return [...codes].map((code) => [features.names[code], sites[code]]);
  },

  /** `features: false` omits the per-feature source locations, which can be very numerous. */
  async blame(context: AnalysisContext & HasSources, request?: { features?: boolean }): Promise<Blame> {
    const toRelativeLocation = (location: LineLocation): LineLocation => ({
      ...toLineLocation(location),
      file: toPortablePath(context.reader.experiment.directory, location.file),
    });
    const result = await getBlamedLines(context);
    const lines = result.lines.map(({ diagnostic, ...line }) => ({
      ...line,
      ...toRelativeLocation(line),
      diagnostic: diagnostic && {
        ...diagnostic,
        original: diagnostic.original && toRelativeLocation(diagnostic.original),
      },
    }));
    if (request?.features === false) return { ...result, lines };

    const [{ sites }, featureData] = await Promise.all([
      getFeatureLocations(context, context.model),
      loadFeatureData(context.model),
    ]);
    const locationBySite = new Map<readonly Site[], LineLocation>();
    // With no prototype, a feature may be called `__proto__`.
    const features: Blame["features"] & object = Object.create(null);
    sites.forEach((nameSites, code) => {
      const [site] = nameSites;
      if (!site) return;
      // Only the first of several tied sites is reported, so it is a candidate too.
      features[featureData.features.names[code]] = getOrInsertComputed(locationBySite, nameSites, () => ({
        ...toRelativeLocation(site),
        ...((site.isCandidate || nameSites.length > 1) && { isCandidate: true }),
      }));
    });
    return { ...result, lines, features };
  },
};
