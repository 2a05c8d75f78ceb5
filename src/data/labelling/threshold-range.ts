import { InputError } from "../../core/errors.ts";
import { quoteValue } from "../message-format.ts";

/** A threshold above 1 accepts nothing. The Thresholds tab saves 2 for that purpose when the highest score is exactly 1. */
const MAX_UNIT_THRESHOLD = 2;

/** Throws if one of `thresholds` looks like a percentage. Call it only for a model whose scores lie in [0, 1]. */
export function checkUnitThresholds(
  modelName: string,
  thresholds: Readonly<Record<string, number>>,
  experimentFile?: string,
): void {
  for (const [label, threshold] of Object.entries(thresholds)) {
    if (threshold <= MAX_UNIT_THRESHOLD) continue;
    const suggestion = threshold <= 100 ? ` For ${threshold}%, write ${Number(`${threshold}e-2`)}.` : "";
    throw new InputError(
      `The threshold of ${modelName} for ${quoteValue(label)} is ${threshold}, but its scores lie between 0 and 1.${suggestion}`,
      { file: experimentFile },
    );
  }
}
