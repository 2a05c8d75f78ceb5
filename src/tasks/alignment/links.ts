/** The maximum number of words in a sentence, so that a link code fits in 31 bits. */
export const MAX_SENTENCE_LENGTH = 30_000;

const sides = ["source", "target"] as const;
export type Side = (typeof sides)[number];

/** The links of row r are `codes[offsets[r] .. offsets[r + 1]]`, ascending, with each word pair once. */
export interface Links {
  offsets: Uint32Array;
  codes: Int32Array;
  /** 1 for a row whose value is missing, as opposed to a row with zero links. */
  absent: Uint8Array;
}

/** Codes sort by source word, then by target word, then sure before possible. */
export function encodeLink(source: number, target: number, isPossibleLink: boolean): number {
  return (source << 16) | (target << 1) | Number(isPossibleLink);
}

export function isPossible(code: number): boolean {
  return (code & 1) === 1;
}

export function getWordIndex(code: number, side: Side): number {
  return side === "source" ? code >> 16 : (code & 0xffff) >> 1;
}

/**
 * A sure link is `found` or `missed`. A possible one is `allowed` if predicted and `unused` if not, and neither is an
 * error. A predicted link that the gold lacks is `extra`.
 */
export type LinkOutcome = "found" | "missed" | "allowed" | "unused" | "extra";

/** Visits every link that is gold or predicted in a row, in order. */
export function compareLinks(
  gold: Links,
  predicted: Links,
  row: number,
  visit: (code: number, outcome: LinkOutcome) => void,
): void {
  const goldEnd = gold.offsets[row + 1];
  const predictedEnd = predicted.offsets[row + 1];
  let predictedIndex = predicted.offsets[row];
  for (let goldIndex = gold.offsets[row]; goldIndex < goldEnd; goldIndex++) {
    const code = gold.codes[goldIndex];
    while (predictedIndex < predictedEnd && predicted.codes[predictedIndex] >> 1 < code >> 1)
      visit(predicted.codes[predictedIndex++], "extra");
    const isPredicted = predictedIndex < predictedEnd && predicted.codes[predictedIndex] >> 1 === code >> 1;
    if (isPredicted) predictedIndex++;
    if (isPossible(code)) visit(code, isPredicted ? "allowed" : "unused");
    else visit(code, isPredicted ? "found" : "missed");
  }
  while (predictedIndex < predictedEnd) visit(predicted.codes[predictedIndex++], "extra");
}

export function getRowLinks({ offsets, codes }: Links, row: number): Int32Array {
  return codes.subarray(offsets[row], offsets[row + 1]);
}

/** Creates links in which every row is absent. */
export function createAbsentLinks(rowCount: number): Links {
  return { offsets: new Uint32Array(rowCount + 1), codes: new Int32Array(), absent: new Uint8Array(rowCount).fill(1) };
}
