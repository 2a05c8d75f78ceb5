import { createRowRange, type Rows } from "../../core/collections/rows.ts";
import type { FeatureMatrix } from "../../core/features.ts";
import { RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import type { Labelling, Outcomes, Tagging } from "../../tasks/task.ts";

/** The units on which features fire and are evaluated: examples or, if features are per token, tokens. */
export interface Units {
  isPerToken: boolean;
  /** The units of row r are `offsets[r] .. offsets[r + 1]`. */
  offsets: Uint32Array;
  /** A unit's entries in the feature matrix are `starts[unit] .. ends[unit]`. */
  starts: Uint32Array;
  ends: Uint32Array;
  outcomeCodes: Uint8Array;
  labelling?: Pick<Labelling, "labels" | "gold" | "predicted">;
}

export function createUnits(features: FeatureMatrix, { outcomeCodes, labelling, tagging }: Outcomes): Units {
  if (features.tokens && tagging) return createTokenUnits(features.offsets, features.tokens, tagging);
  return {
    isPerToken: false,
    offsets: createRowRange(outcomeCodes.length + 1),
    starts: features.offsets,
    ends: features.offsets.subarray(1),
    outcomeCodes,
    labelling,
  };
}

function createTokenUnits(entries: Uint32Array, tokens: Int32Array, tagging: Tagging): Units {
  const { offsets, gold, predicted } = tagging;
  const [starts, ends] = [new Uint32Array(gold.length), new Uint32Array(gold.length)];
  for (let row = 0; row + 1 < offsets.length; row++) {
    for (let entry = entries[row]; entry < entries[row + 1]; entry++) {
      const unit = offsets[row] + tokens[entry];
      if (tokens[entry] < 0 || unit >= offsets[row + 1]) continue;
      if (ends[unit] === 0) starts[unit] = entry;
      ends[unit] = entry + 1;
    }
  }
  const outcomeCodes = Uint8Array.from(gold, (tag, unit) =>
    tag < 0 ? UNSCORED : tag === predicted[unit] ? RIGHT : WRONG,
  );
  return { isPerToken: true, offsets, starts, ends, outcomeCodes, labelling: tagging };
}

/** The units of some examples. */
export function selectUnits({ isPerToken, offsets }: Units, rows: Rows): Rows {
  if (!isPerToken) return rows;
  const units = new Uint32Array(rows.reduce((sum, row) => sum + offsets[row + 1] - offsets[row], 0));
  let count = 0;
  for (const row of rows) for (let unit = offsets[row]; unit < offsets[row + 1]; unit++) units[count++] = unit;
  return units;
}
