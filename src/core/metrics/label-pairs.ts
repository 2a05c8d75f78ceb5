import { createLazy } from "../collections/memoization.ts";
import type { Rows } from "../collections/rows.ts";
import { getLabelName } from "../labels.ts";
import { createComparison, createModelComparison } from "../query/build.ts";
import type { Field } from "../query/field.ts";
import type { Confusion, LabelSet } from "./confusion.ts";

/** A gold and a predicted label for each word or bracket. Those of row r lie in `offsets[r] .. offsets[r + 1]`. */
export interface LabelPairs {
  labels: readonly string[];
  offsets: readonly number[];
  /** Negative for a unit that is excluded. */
  gold: ArrayLike<number>;
  predicted: ArrayLike<number>;
}

/** The query field names for a kind of label: in the gold, in a model's output, and as a pair of the two. */
export interface PairFieldNames {
  gold: string;
  predicted: string;
  pair: string;
}

export const labelFieldNames: PairFieldNames = { gold: "gold", predicted: "prediction", pair: "labelled" };
export const tagFieldNames: PairFieldNames = { gold: "pos", predicted: "pos", pair: "tagged" };

/** Returns a lazily built set field: for each sentence, the names of its units' keys. */
export function createUnitField(
  offsets: readonly number[],
  getKey: (unit: number) => number | undefined,
  getName: (key: number) => string,
): () => Field {
  return createLazy(() => {
    const codeOfKey = new Map<number, number>();
    const lastRow: number[] = [];
    const codes: number[] = [];
    const starts = new Uint32Array(offsets.length);
    for (let row = 0; row + 1 < offsets.length; row++) {
      for (let unit = offsets[row]; unit < offsets[row + 1]; unit++) {
        const key = getKey(unit);
        if (key === undefined) continue;
        const code = codeOfKey.get(key) ?? codeOfKey.size;
        if (code === codeOfKey.size) codeOfKey.set(key, code);
        if (lastRow[code] !== row) codes.push(code);
        lastRow[code] = row;
      }
      starts[row + 1] = codes.length;
    }
    return { kind: "set", offsets: starts, codes: Int32Array.from(codes), values: [...codeOfKey.keys()].map(getName) };
  });
}

/** Returns a set field of the labels of the units that pass `isIncluded`. */
export function createLabelField(
  { labels, offsets }: Pick<LabelPairs, "labels" | "offsets">,
  codes: ArrayLike<number>,
  isIncluded: (unit: number) => boolean = () => true,
): () => Field {
  return createUnitField(
    offsets,
    (unit) => (isIncluded(unit) ? codes[unit] : undefined),
    (code) => getLabelName(labels, code),
  );
}

function formatPair(gold: string, predicted: string): string {
  return `${gold} as ${predicted}`;
}

/** A pair as one number. The predicted label may be `NO_LABEL`. */
function encodePair({ labels, gold, predicted }: LabelPairs, unit: number): number | undefined {
  return gold[unit] < 0 ? undefined : gold[unit] * (labels.length + 1) + predicted[unit] + 1;
}

function decodePair({ labels }: LabelPairs, key: number): [gold: number, predicted: number] {
  return [Math.floor(key / (labels.length + 1)), (key % (labels.length + 1)) - 1];
}

/** Values look like "NOUN as VERB". Testing the two labels separately would also match them on different words. */
export function createPairField(pairs: LabelPairs): () => Field {
  return createUnitField(
    pairs.offsets,
    (unit) => encodePair(pairs, unit),
    (key) => {
      const [gold, predicted] = decodePair(pairs, key);
      return formatPair(pairs.labels[gold], getLabelName(pairs.labels, predicted));
    },
  );
}

export function forEachUnit(offsets: readonly number[], rows: Rows, visit: (unit: number, row: number) => void): void {
  for (const row of rows) for (let unit = offsets[row]; unit < offsets[row + 1]; unit++) visit(unit, row);
}

/** The cells are sorted by descending count. */
export function computePairConfusion(pairs: LabelPairs, rows: Rows): Confusion & LabelSet {
  const counts = new Map<number, number>();
  forEachUnit(pairs.offsets, rows, (unit) => {
    const key = encodePair(pairs, unit);
    if (key !== undefined) counts.set(key, (counts.get(key) ?? 0) + 1);
  });
  const cells = [...counts].sort((first, second) => second[1] - first[1]);
  return {
    labels: pairs.labels,
    kinds: pairs.labels.map(() => "signal"),
    rejects: false,
    gold: Int32Array.from(cells, ([key]) => decodePair(pairs, key)[0]),
    predicted: Int32Array.from(cells, ([key]) => decodePair(pairs, key)[1]),
    counts: Uint32Array.from(cells, ([, count]) => count),
  };
}

export interface PairLinks {
  cell(gold: string, predicted: string): string;
  gold(label: string): string;
  predicted(label: string): string;
}

export function createPairLinks(model: string, names: PairFieldNames): PairLinks {
  return {
    cell: (gold, predicted) => createModelComparison(model, names.pair, formatPair(gold, predicted)),
    gold: (label) => createComparison(names.gold, label),
    predicted: (label) => createModelComparison(model, names.predicted, label),
  };
}
