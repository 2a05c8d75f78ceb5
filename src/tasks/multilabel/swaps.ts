import { NONE } from "../../core/labels.ts";
import { countByCode } from "../../core/metrics/counts.ts";
import type { Selection } from "../task.ts";
import type { MultilabelOutcomes } from "./outcomes.ts";

/** The number of examples with this missed and this extra label. `NONE` means that there is no such label. */
interface Swap {
  missed: string;
  extra: string;
  count: number;
}

export interface SwapCounts {
  /** The most frequent first. */
  swaps: Swap[];
  /** The number of distinct pairs, including those that `swaps` leaves out. */
  swapCount: number;
}

/**
 * An example counts once for each pair of a missed label and an extra label. Pairs are counted one
 * missed label at a time, so that memory depends on `maxSwaps` and not on the square of the number of labels.
 */
export function countSwaps({ outcomes, rows }: Selection<MultilabelOutcomes>, maxSwaps = Infinity): SwapCounts {
  const names = [...outcomes.labels, NONE];
  const getLabelsOrNone = (labels: number[]): number[] => (labels.length > 0 ? labels : [names.length - 1]);
  const { profiles } = outcomes.counts;
  const profilesByMissed = names.map((): { extra: number[]; rowCount: number }[] => []);
  countByCode(profiles.codeByRow, profiles.count, rows).forEach((rowCount, profile) => {
    const overlap = rowCount > 0 ? outcomes.getOverlap(profile) : undefined;
    if (!overlap || overlap.missed.length + overlap.extra.length === 0) return;
    const entry = { extra: getLabelsOrNone(overlap.extra), rowCount };
    for (const missed of getLabelsOrNone(overlap.missed)) profilesByMissed[missed].push(entry);
  });

  let swaps: Swap[] = [];
  let swapCount = 0;
  let minCount = 1;
  const sortAndTruncate = (): Swap[] => swaps.sort((first, second) => second.count - first.count).slice(0, maxSwaps);
  const counts = new Uint32Array(names.length);
  profilesByMissed.forEach((entries, missed) => {
    const extraCodes: number[] = [];
    for (const { extra, rowCount } of entries) {
      for (const code of extra) {
        if (counts[code] === 0) extraCodes.push(code);
        counts[code] += rowCount;
      }
    }
    swapCount += extraCodes.length;
    for (const code of extraCodes.filter((each) => counts[each] >= minCount).sort((first, second) => first - second)) {
      swaps.push({ missed: names[missed], extra: names[code], count: counts[code] });
    }
    for (const code of extraCodes) counts[code] = 0;
    if (swaps.length > 2 * maxSwaps) {
      swaps = sortAndTruncate();
      minCount = (swaps.at(-1)?.count ?? Infinity) + 1;
    }
  });
  return { swaps: sortAndTruncate(), swapCount };
}
