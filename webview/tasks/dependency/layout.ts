const LEVEL_HEIGHT = 10;
const BASE_ARC_HEIGHT = 8;
const CORNER_RADIUS = 7;
/** Separates a head's outgoing arcs from its incoming arc, in pixels. */
const ARC_START_OFFSET = 8;
const ARROW = { length: 6, halfWidth: 3 };

/** For each word, how high its arc rises: above every shorter arc that it overlaps. The root's is the highest. */
export function computeArcLevels(heads: readonly number[]): number[] {
  const getArcLength = (word: number): number => (heads[word] === 0 ? heads.length : Math.abs(heads[word] - 1 - word));
  const levelByGap = new Uint16Array(heads.length);
  const levels = heads.map(() => 1);
  let maxLevel = 0;
  for (const word of [...heads.keys()].sort((first, second) => getArcLength(first) - getArcLength(second))) {
    if (heads[word] === 0) {
      levels[word] = maxLevel + 1;
      continue;
    }
    const gaps = levelByGap.subarray(Math.min(word, heads[word] - 1), Math.max(word, heads[word] - 1));
    levels[word] = 1 + Math.max(0, ...gaps);
    gaps.fill(levels[word]);
    maxLevel = Math.max(maxLevel, levels[word]);
  }
  return levels;
}

export function getArcHeight(level: number): number {
  return BASE_ARC_HEIGHT + level * LEVEL_HEIGHT;
}

/** An arc and its arrow, as SVG paths that rise from y = 0. The root has no `from`. */
export function createArcPaths(from: number | undefined, to: number, level: number): { line: string; arrow: string } {
  const top = -getArcHeight(level);
  const arrow = `M${to} 0l${-ARROW.halfWidth} ${-ARROW.length}h${2 * ARROW.halfWidth}z`;
  if (from === undefined) return { line: `M${to} ${top}V${-ARROW.length}`, arrow };
  const direction = to > from ? 1 : -1;
  const start = from + direction * ARC_START_OFFSET;
  const ascent = `M${start} 0V${top + CORNER_RADIUS}Q${start} ${top} ${start + direction * CORNER_RADIUS} ${top}`;
  return {
    line: `${ascent}H${to - direction * CORNER_RADIUS}Q${to} ${top} ${to} ${top + CORNER_RADIUS}V${-ARROW.length}`,
    arrow,
  };
}
