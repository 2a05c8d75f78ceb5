import { getLineKey } from "./matcher.ts";
import { type PatternCandidate, Rank } from "./pattern-candidates.ts";
import { appendToGroup } from "./syntax.ts";
import type { Tracer } from "./tracer.ts";
import type { Site } from "./types.ts";

/**
 * Returns the sites in one file that are expected to create a feature, on lines that no name was traced to: markers,
 * and sites that store into a collection whose other lines do create features.
 */
export function findUnfiredSites(
  candidates: readonly PatternCandidate[],
  tracedLines: ReadonlySet<string>,
  tracer: Tracer,
): Site[] {
  const isTraced = ({ site }: PatternCandidate): boolean => tracedLines.has(getLineKey(site));
  const collections = new Map<string, PatternCandidate[]>();
  for (const candidate of candidates)
    if (candidate.collection) appendToGroup(collections, candidate.collection.key, candidate);

  const getBestMatchingLines = ({ segments }: PatternCandidate): string[] =>
    tracer.trace([segments.join("\0")])[0].map(getLineKey);
  const expectedCandidates = candidates.filter(({ rank }) => rank === Rank.marked);
  for (const members of collections.values()) {
    const untraced = members.filter((candidate) => candidate.isExpected && !isTraced(candidate));
    if (untraced.length === 0) continue;
    // A name that another site also creates does not prove that this code ran, and a single name shared with a record
    // or a table of settings may be a coincidence.
    const tracedLineCount = countLines(
      members.filter((candidate) => isTraced(candidate) && getBestMatchingLines(candidate).length === 1),
    );
    if (tracedLineCount >= (members[0].collection?.hasFeatureName ? 1 : countLines(untraced)))
      expectedCandidates.push(...untraced);
  }

  // A line whose names match a better candidate is only outranked, so it is not reported.
  const unfired = expectedCandidates.filter(
    (candidate) => !isTraced(candidate) && getBestMatchingLines(candidate).includes(getLineKey(candidate.site)),
  );
  return [...new Set(unfired.map(({ site }) => site))];
}

function countLines(candidates: readonly PatternCandidate[]): number {
  return new Set(candidates.map(({ site }) => getLineKey(site))).size;
}
