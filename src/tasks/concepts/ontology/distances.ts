import type { Hierarchy } from "./hierarchy.ts";

/** If `ancestors` exceeds this length, the cache is cleared and refilled on demand. */
const MAX_CACHE_LENGTH = 1 << 25;
const UNREACHABLE = 1 << 29;

/** A path from one term up to a common ancestor, at `ancestorIndex`, and down to another term. */
export interface Route {
  terms: number[];
  ancestorIndex: number;
}

/**
 * Computes path lengths through a common ancestor. Each term's ancestors are cached, nearest first. The ancestors of
 * a pair's first term stay marked while it is compared with other terms, so each pair costs one short scan.
 */
export class Distances {
  /** Flat pairs of (ancestor, distance). The pairs of term t are in `starts[t] .. ends[t]`. */
  private ancestors = new Int32Array(1 << 12);
  private usedLength = 0;
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private readonly isQueued: Uint8Array;
  /** By term, the distance up to it from `markedTerm`, or `UNREACHABLE` if it is not an ancestor. */
  private readonly distanceFromMarked: Int32Array;
  private markedTerm = -1;
  readonly hierarchy: Hierarchy;

  constructor(hierarchy: Hierarchy) {
    this.hierarchy = hierarchy;
    const { length } = hierarchy.depths;
    this.starts = new Int32Array(length);
    this.ends = new Int32Array(length);
    this.isQueued = new Uint8Array(length);
    this.distanceFromMarked = new Int32Array(length).fill(UNREACHABLE);
  }

  /** Returns the number of edges in the shortest route. */
  getDistance(first: number, second: number): number {
    const end = this.preparePair(first, second);
    const { ancestors, distanceFromMarked } = this;
    let minEdgeCount = UNREACHABLE;
    for (let offset = this.starts[second]; offset < end && ancestors[offset + 1] < minEdgeCount; offset += 2)
      minEdgeCount = Math.min(minEdgeCount, distanceFromMarked[ancestors[offset]] + ancestors[offset + 1]);
    return minEdgeCount;
  }

  /** Finds the common ancestor that maximizes `computeScore(edgeCount, depth)`. Ties go to the deepest. */
  findBestCommonAncestor(
    first: number,
    second: number,
    computeScore: (edgeCount: number, depth: number) => number,
  ): { ancestor: number; score: number } {
    const end = this.preparePair(first, second);
    const { ancestors, distanceFromMarked } = this;
    const { depths } = this.hierarchy;
    let bestAncestor = -1;
    let maxScore = -Infinity;
    for (let offset = this.starts[second]; offset < end; offset += 2) {
      const ancestor = ancestors[offset];
      if (distanceFromMarked[ancestor] === UNREACHABLE) continue;
      const score = computeScore(distanceFromMarked[ancestor] + ancestors[offset + 1], depths[ancestor]);
      if (score < maxScore || (score === maxScore && depths[ancestor] <= depths[bestAncestor])) continue;
      bestAncestor = ancestor;
      maxScore = score;
    }
    return { ancestor: bestAncestor, score: maxScore };
  }

  /** Returns the number of edges from `from` up to `to`, or undefined if `to` is neither `from` nor its ancestor. */
  getAncestorDistance(from: number, to: number): number | undefined {
    this.preparePair(from, from);
    return this.distanceFromMarked[to] === UNREACHABLE ? undefined : this.distanceFromMarked[to];
  }

  /** Whether `first` is `second` or one of its ancestors. */
  isAncestorOrSelf(first: number, second: number): boolean {
    const end = this.preparePair(first, second);
    for (let offset = this.starts[second]; offset < end; offset += 2) if (this.ancestors[offset] === first) return true;
    return false;
  }

  getParents(term: number): Int32Array {
    const { offsets, parents } = this.hierarchy;
    return parents.subarray(offsets[term], offsets[term + 1]);
  }

  /** Returns the shortest route through the common `ancestor`. */
  findRoute(first: number, ancestor: number, second: number): Route {
    const [up, down] = [first, second].map((start) => {
      const terms = [start];
      for (let remainingEdges = this.getAncestorDistance(start, ancestor) ?? 0; remainingEdges > 0; remainingEdges--) {
        const parents = this.getParents(terms[terms.length - 1]);
        terms.push(
          parents.find((parent) => this.getAncestorDistance(parent, ancestor) === remainingEdges - 1) ?? ancestor,
        );
      }
      return terms;
    });
    return { terms: [...up, ...down.reverse().slice(1)], ancestorIndex: up.length - 1 };
  }

  /** Marks the ancestors of `first` and caches those of `second`. Returns the end offset of the latter. */
  private preparePair(first: number, second: number): number {
    if (this.usedLength > MAX_CACHE_LENGTH) {
      this.distanceFromMarked.fill(UNREACHABLE);
      this.ends.fill(0);
      this.markedTerm = -1;
      this.usedLength = 0;
    }
    if (first !== this.markedTerm) {
      const end = this.ends[first] || this.cacheAncestors(first);
      const { ancestors, distanceFromMarked, starts, ends, markedTerm } = this;
      if (markedTerm >= 0)
        for (let offset = starts[markedTerm]; offset < ends[markedTerm]; offset += 2)
          distanceFromMarked[ancestors[offset]] = UNREACHABLE;
      for (let offset = starts[first]; offset < end; offset += 2)
        distanceFromMarked[ancestors[offset]] = ancestors[offset + 1];
      this.markedTerm = first;
    }
    return this.ends[second] || this.cacheAncestors(second);
  }

  /** Breadth-first search, with `ancestors` as the queue. Returns the end offset. */
  private cacheAncestors(term: number): number {
    const { offsets, parents } = this.hierarchy;
    const start = this.usedLength;
    this.appendAncestor(term, 0);
    for (let offset = start; offset < this.usedLength; offset += 2) {
      const child = this.ancestors[offset];
      for (let link = offsets[child]; link < offsets[child + 1]; link++)
        if (!this.isQueued[parents[link]]) this.appendAncestor(parents[link], this.ancestors[offset + 1] + 1);
    }
    for (let offset = start; offset < this.usedLength; offset += 2) this.isQueued[this.ancestors[offset]] = 0;
    this.starts[term] = start;
    this.ends[term] = this.usedLength;
    return this.usedLength;
  }

  private appendAncestor(ancestor: number, edgeCount: number): void {
    if (this.usedLength === this.ancestors.length) {
      const larger = new Int32Array(2 * this.usedLength);
      larger.set(this.ancestors);
      this.ancestors = larger;
    }
    this.ancestors[this.usedLength++] = ancestor;
    this.ancestors[this.usedLength++] = edgeCount;
    this.isQueued[ancestor] = 1;
  }
}
