import type { Band } from "./streamgraph.ts";

/** The height of a word's box, and its padding on each side, as multiples of the font size. */
const LINE_HEIGHT = 1.14;
const SIDE_GAP = 0.22;
/** The layout stops after this many consecutive words do not fit. */
const MAX_CONSECUTIVE_FAILURES = 5;

export interface Tag {
  /** At a font size of 1. */
  width: number;
  /** The preferred font size. It is reduced if the word does not fit. */
  size: number;
}

interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface PositionedTag extends Box {
  /** The index into `tags`. */
  index: number;
  size: number;
}

/** A horizontal range of a band whose points are `spacing` apart. */
export interface Region extends Band {
  spacing: number;
  left: number;
  right: number;
}

/** Greedily positions each word as near to the centre of `region` as possible, inside it and without overlaps. */
export function layOutTags(tags: readonly Tag[], region: Region, minSize: number): PositionedTag[] {
  const centre = computeCentre(region);
  const positioned: PositionedTag[] = [];
  for (let index = 0, failureCount = 0; index < tags.length && failureCount < MAX_CONSECUTIVE_FAILURES; index++) {
    failureCount++;
    for (let size = tags[index].size; ; size = Math.max(minSize, Math.floor(0.85 * size))) {
      const box = findFreeBox(
        size * (tags[index].width + 2 * SIDE_GAP),
        size * LINE_HEIGHT,
        region,
        centre,
        positioned,
      );
      if (box) {
        positioned.push({ ...box, index, size });
        failureCount = 0;
      }
      if (box || size <= minSize) break;
    }
  }
  return positioned;
}

/** Returns the mean x weighted by squared thickness, which favours the part with the most space. */
function computeCentre({ top, bottom, spacing, left, right }: Region): number {
  let [moment, mass] = [0, 0];
  for (let point = Math.ceil(left / spacing); point * spacing <= right && point < top.length; point++) {
    const weight = (bottom[point] - top[point]) ** 2;
    moment += weight * point * spacing;
    mass += weight;
  }
  return mass > 0 ? moment / mass : (left + right) / 2;
}

function findFreeBox(
  width: number,
  height: number,
  region: Region,
  centre: number,
  positioned: readonly Box[],
): Box | undefined {
  const { spacing } = region;
  let best: Box | undefined;
  let minDistance = Infinity;
  for (let left = region.left; left + width <= region.right; left += spacing) {
    const right = left + width;
    const horizontalCost = (((left + right) / 2 - centre) / 2.5) ** 2;
    if (horizontalCost >= minDistance) continue;
    let [minY, maxY] = [-Infinity, Infinity];
    const last = Math.min(region.top.length - 1, Math.ceil(right / spacing));
    for (let point = Math.floor(left / spacing); point <= last; point++) {
      minY = Math.max(minY, region.top[point]);
      maxY = Math.min(maxY, region.bottom[point]);
    }
    if (maxY - minY < height) continue;

    const middle = (minY + maxY - height) / 2;
    const overlapping = positioned.filter((box) => box.left < right && box.right > left).sort((a, b) => a.top - b.top);
    // In a band that is two lines high, a centred first word would leave no space for a second line.
    const targetTop =
      positioned.length === 0 && maxY - minY < 2.7 * height && maxY - minY > 1.8 * height ? minY : middle;
    for (let gap = 0, from = minY; gap <= overlapping.length; gap++) {
      const to = Math.min(maxY, overlapping[gap]?.top ?? maxY);
      const top = Math.max(from, Math.min(targetTop, to - height));
      const distance = horizontalCost + (top - targetTop) ** 2;
      if (to - from >= height && distance < minDistance)
        [best, minDistance] = [{ left, right, top, bottom: top + height }, distance];
      from = Math.max(from, overlapping[gap]?.bottom ?? from);
    }
  }
  return best;
}
