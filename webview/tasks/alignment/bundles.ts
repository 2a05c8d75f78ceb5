export interface LinkEndpoints {
  source: number;
  target: number;
}

/** Adjacent links that are drawn as one band, with the first and last word that they cover on each side. */
export interface Bundle<Link extends LinkEndpoints> {
  source: [first: number, last: number];
  target: [first: number, last: number];
  links: Link[];
}

const getLinkKey = (source: number, target: number): string => `${source} ${target}`;

/** Partitions sorted `links` into blocks in which every source word is linked to every target word. */
function splitIntoBlocks<Link extends LinkEndpoints>(links: readonly Link[]): Bundle<Link>[] {
  const unassignedLinks = new Map(links.map((link) => [getLinkKey(link.source, link.target), link]));
  const blocks: Bundle<Link>[] = [];
  for (const { source, target } of links) {
    let width = 0;
    while (unassignedLinks.has(getLinkKey(source, target + width))) width++;
    if (width === 0) continue;
    const members: Link[] = [];
    for (let word = source; ; word++) {
      const keys = Array.from({ length: width }, (_, offset) => getLinkKey(word, target + offset));
      const row = keys.flatMap((key) => unassignedLinks.get(key) ?? []);
      if (row.length < width) break;
      members.push(...row);
      for (const key of keys) unassignedLinks.delete(key);
    }
    const last = source + members.length / width - 1;
    blocks.push({ source: [source, last], target: [target, target + width - 1], links: members });
  }
  return blocks;
}

/** Merges blocks that are consecutive in both sentences. `links` must be sorted; each link is in exactly one bundle. */
export function bundleLinks<Link extends LinkEndpoints>(links: readonly Link[]): Bundle<Link>[] {
  const bundles: Bundle<Link>[] = [];
  const byNextWords = new Map<string, Bundle<Link>>();
  for (const block of splitIntoBlocks(links)) {
    const precedingBundle = byNextWords.get(getLinkKey(block.source[0], block.target[0]));
    if (precedingBundle) {
      precedingBundle.source[1] = block.source[1];
      precedingBundle.target[1] = block.target[1];
      for (const link of block.links) precedingBundle.links.push(link);
    } else bundles.push(block);
    byNextWords.set(getLinkKey(block.source[1] + 1, block.target[1] + 1), precedingBundle ?? block);
  }
  return bundles;
}
