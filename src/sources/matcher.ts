import { getOrInsertComputed } from "../core/collections/memoization.ts";
import type { PatternCandidate } from "./pattern-candidates.ts";
import { appendToGroup } from "./syntax.ts";
import type { Site } from "./types.ts";

/** The best candidates for a name. Equal matches are the same object. */
export interface Match {
  sites: readonly Site[];
  rank: number;
  isAmbiguous: boolean;
  isWeak?: boolean;
  /** One of the top-scoring candidates, if the match comes from a pattern. */
  candidate?: PatternCandidate;
}

/** The top-scoring candidates that share one pattern. */
interface Pattern extends Match {
  id: number;
  segments: readonly string[];
  score: number;
  sites: Site[];
}

/** Long enough to distinguish patterns; it bounds the work at each position of a name. */
const MAX_KEY_LENGTH = 24;

/** Indexes patterns by one segment. Characters with equal low 7 bits share a branch, so a hit must be verified. */
class Trie {
  private readonly branches = new Map<number, number>();
  private readonly roots = new Int32Array(128);
  readonly patterns: (Pattern[] | undefined)[] = [undefined];

  add(key: string, pattern: Pattern): void {
    let node = 0;
    for (let index = 0; index < Math.min(key.length, MAX_KEY_LENGTH); index++) {
      const code = key.charCodeAt(index) & 127;
      let child = this.getChild(node, code);
      if (!child) {
        child = this.patterns.push(undefined) - 1;
        if (node === 0) this.roots[code] = child;
        else this.branches.set(node * 128 + code, child);
      }
      node = child;
    }
    const patterns = this.patterns[node] ?? [];
    patterns.push(pattern);
    this.patterns[node] = patterns;
  }

  /** Returns 0 if there is no such branch. */
  getChild(node: number, code: number): number {
    return node === 0 ? this.roots[code & 127] : (this.branches.get(node * 128 + (code & 127)) ?? 0);
  }
}

/** Finds the best candidates for a name, testing only the patterns whose rarest segment occurs in it. */
export class Matcher {
  private readonly prefixTrie = new Trie();
  private readonly infixTrie = new Trie();
  private readonly tieCache = new Map<string, Match>();
  private best: Pattern | undefined;
  private tiedPatterns: Pattern[] | undefined;

  constructor(candidates: Iterable<PatternCandidate>) {
    const byPattern = new Map<string, PatternCandidate[]>();
    for (const candidate of candidates) appendToGroup(byPattern, candidate.segments.join("\n"), candidate);
    const patternCounts = new Map<string, number>();
    for (const [{ segments }] of byPattern.values()) {
      for (const segment of segments) patternCounts.set(segment, (patternCounts.get(segment) ?? 0) + 1);
    }
    const getFrequency = (segment: string): number =>
      (segment && patternCounts.get(segment)) || Number.POSITIVE_INFINITY;
    let id = 0;
    for (const samePattern of byPattern.values()) {
      const bestCandidate = samePattern.reduce((best, candidate) =>
        getScore(candidate) > getScore(best) ? candidate : best,
      );
      const { segments, rank, isAmbiguous = false } = bestCandidate;
      const score = getScore(bestCandidate);
      const sites = deduplicateByLine(
        samePattern.filter((candidate) => getScore(candidate) === score).map(({ site }) => site),
      );
      const key = segments.reduce((rarest, segment) =>
        getFrequency(segment) < getFrequency(rarest) ? segment : rarest,
      );
      (key === segments[0] ? this.prefixTrie : this.infixTrie).add(key, {
        id: id++,
        segments,
        score,
        rank,
        isAmbiguous,
        isWeak: bestCandidate.isWeak,
        candidate: bestCandidate,
        sites,
      });
    }
  }

  match(name: string): Match | undefined {
    this.best = undefined;
    this.tiedPatterns = undefined;
    this.testPatterns(this.prefixTrie.patterns[0], name);
    this.searchTrie(this.prefixTrie, name, 0);
    for (let start = 0; start < name.length; start++) this.searchTrie(this.infixTrie, name, start);
    return this.tiedPatterns ? this.mergeTiedPatterns(this.tiedPatterns) : this.best;
  }

  private searchTrie(trie: Trie, name: string, start: number): void {
    for (let index = start, node = 0; index < name.length; index++) {
      node = trie.getChild(node, name.charCodeAt(index));
      if (!node) return;
      this.testPatterns(trie.patterns[node], name);
    }
  }

  private testPatterns(patterns: Pattern[] | undefined, name: string): void {
    if (!patterns) return;
    for (const pattern of patterns) {
      const { best } = this;
      if (pattern === best || (best && pattern.score < best.score) || !matchesSegments(pattern.segments, name))
        continue;
      if (best?.score === pattern.score) {
        this.tiedPatterns ??= [best];
        if (!this.tiedPatterns.includes(pattern)) this.tiedPatterns.push(pattern);
      } else {
        this.best = pattern;
        this.tiedPatterns = undefined;
      }
    }
  }

  private mergeTiedPatterns(patterns: Pattern[]): Match {
    const key = patterns
      .sort((a, b) => a.id - b.id)
      .map(({ id }) => id)
      .join();
    return getOrInsertComputed(this.tieCache, key, () => ({
      sites: deduplicateByLine(patterns.flatMap(({ sites }) => sites)),
      rank: patterns[0].rank,
      isAmbiguous: patterns.every(({ isAmbiguous }) => isAmbiguous),
      isWeak: patterns.every(({ isWeak }) => isWeak),
      candidate: patterns[0].candidate,
    }));
  }
}

function getScore({ rank, specificity }: PatternCandidate): number {
  return rank * 1e6 + specificity;
}

/** A gap matches any text, so taking the first occurrence of each segment is correct and needs no backtracking. */
function matchesSegments(segments: readonly string[], name: string): boolean {
  const last = segments.length - 1;
  if (last === 0) return name === segments[0];
  if (!name.startsWith(segments[0]) || !name.endsWith(segments[last])) return false;
  let position = segments[0].length;
  for (let index = 1; index < last; index++) {
    const offset = name.indexOf(segments[index], position);
    if (offset < 0) return false;
    position = offset + segments[index].length;
  }
  return position <= name.length - segments[last].length;
}

export function getLineKey({ file, cell, line }: Site): string {
  return `${cell}:${line}:${file}`;
}

export function compareSites(a: Site, b: Site): number {
  return a.file === b.file ? (a.cell ?? 0) - (b.cell ?? 0) || a.line - b.line : a.file < b.file ? -1 : 1;
}

function deduplicateByLine(sites: Site[]): Site[] {
  return sites.sort(compareSites).filter((site, index) => index === 0 || compareSites(site, sites[index - 1]) !== 0);
}
