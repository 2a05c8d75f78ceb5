import { createRowRange, type Mask } from "../../core/collections/rows.ts";

/** Features gathered into numbered groups, such as lines. Feature f is in `groups[offsets[f] .. offsets[f + 1]]`. */
export interface Grouping {
  count: number;
  offsets: Uint32Array;
  groups: Uint32Array;
}

export function createGrouping(count: number, groupsOfFeature: readonly (readonly number[])[]): Grouping {
  const offsets = new Uint32Array(groupsOfFeature.length + 1);
  groupsOfFeature.forEach(({ length }, code) => {
    offsets[code + 1] = offsets[code] + length;
  });
  const groups = new Uint32Array(offsets[groupsOfFeature.length]);
  let offset = 0;
  for (const featureGroups of groupsOfFeature) for (const group of featureGroups) groups[offset++] = group;
  return { count, offsets, groups };
}

/** A group for each feature. */
export function createIdentityGrouping(features: number): Grouping {
  return { count: features, offsets: createRowRange(features + 1), groups: createRowRange(features) };
}

/** Returns one group that contains the features of `featureMask`. */
export function createSingleGroup(featureMask: Mask): Grouping {
  const offsets = new Uint32Array(featureMask.length + 1);
  for (let code = 0; code < featureMask.length; code++) offsets[code + 1] = offsets[code] + featureMask[code];
  return { count: 1, offsets, groups: new Uint32Array(offsets[featureMask.length]) };
}

/** Returns a mask of the features that are in any of `targetGroups`. */
export function getMemberMask({ offsets, groups }: Grouping, targetGroups: readonly number[]): Mask {
  const members = new Uint8Array(offsets.length - 1);
  for (let code = 0; code < members.length; code++) {
    for (let offset = offsets[code]; offset < offsets[code + 1]; offset++)
      if (targetGroups.includes(groups[offset])) members[code] = 1;
  }
  return members;
}

export function isSameGrouping(first: Grouping, second: Grouping): boolean {
  const isSame = (one: Uint32Array, other: Uint32Array): boolean =>
    one.length === other.length && one.every((value, index) => value === other[index]);
  return first.count === second.count && isSame(first.offsets, second.offsets) && isSame(first.groups, second.groups);
}

/** The pairs of an entry and one of its feature's groups, for one unit at a time. */
export class EntryGroupPairs {
  count = 0;
  entries = new Uint32Array(256);
  groups = new Uint32Array(256);
  private readonly grouping: Grouping;

  constructor(grouping: Grouping) {
    this.grouping = grouping;
  }

  /** Returns the pair count. Each step is a separate short loop, so that its random memory reads overlap. */
  read(codes: Int32Array, start: number, end: number): number {
    const { offsets, groups: all } = this.grouping;
    let count = 0;
    for (let entry = start; entry < end; entry++) count += offsets[codes[entry] + 1] - offsets[codes[entry]];
    if (count > this.entries.length)
      [this.entries, this.groups] = [new Uint32Array(2 * count), new Uint32Array(2 * count)];
    const { entries, groups } = this;
    for (let entry = start, link = 0; link < count; entry++) {
      for (let offset = offsets[codes[entry]], last = offsets[codes[entry] + 1]; offset < last; offset++, link++) {
        entries[link] = entry;
        groups[link] = all[offset];
      }
    }
    this.count = count;
    return count;
  }
}
