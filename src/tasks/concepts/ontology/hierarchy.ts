/** Is-a links between term indexes. There is one root; if it is virtual, it is the last term. */
export interface Hierarchy {
  /** The parents of term t are `parents[offsets[t] .. offsets[t + 1]]`. */
  offsets: Uint32Array;
  parents: Int32Array;
  /** The longest chain from the root to each term, in edges. */
  depths: Int32Array;
  maxDepth: number;
}

const UNVISITED = -1;
const ON_STACK = -2;

/** Adds a virtual root above multiple roots. If there is a cycle, returns its terms instead, each before its parent. */
export function buildHierarchy(parentsByTerm: readonly (readonly number[])[]): Hierarchy | { cycle: number[] } {
  const hasVirtualRoot = parentsByTerm.filter((termParents) => termParents.length === 0).length > 1;
  const termCount = parentsByTerm.length + Number(hasVirtualRoot);
  const offsets = new Uint32Array(termCount + 1);
  const links: number[] = [];
  parentsByTerm.forEach((termParents, term) => {
    for (const parent of termParents) links.push(parent);
    if (hasVirtualRoot && termParents.length === 0) links.push(termCount - 1);
    offsets[term + 1] = links.length;
  });
  offsets[termCount] = links.length;
  const parents = Int32Array.from(links);

  // Depth-first search with an explicit stack, since a long chain would overflow the call stack.
  const depths = new Int32Array(termCount).fill(UNVISITED);
  const nextLinks = offsets.slice();
  const stack: number[] = [];
  let maxDepth = 0;
  for (let start = 0; start < termCount; start++) {
    if (depths[start] === UNVISITED) stack.push(start);
    while (stack.length > 0) {
      const term = stack[stack.length - 1];
      depths[term] = ON_STACK;
      if (nextLinks[term] < offsets[term + 1]) {
        const parent = parents[nextLinks[term]++];
        if (depths[parent] === ON_STACK) return { cycle: stack.slice(stack.indexOf(parent)) };
        if (depths[parent] === UNVISITED) stack.push(parent);
        continue;
      }
      let depth = 0;
      for (let link = offsets[term]; link < offsets[term + 1]; link++)
        depth = Math.max(depth, depths[parents[link]] + 1);
      depths[term] = depth;
      maxDepth = Math.max(maxDepth, depth);
      stack.pop();
    }
  }
  return { offsets, parents, depths, maxDepth };
}
