import { nonLabelNames } from "../core/labels.ts";
import { createModelComparison } from "../core/query/build.ts";
import { formatCountWithNoun, quoteValue } from "./message-format.ts";
import type { Examples, Reader } from "./types.ts";

export interface MissingPredictions {
  model: string;
  isMissing(row: number): boolean;
  /** The model's query term that is "(missing)" for them; `prediction` by default. */
  field?: string;
  /** A further sentence. */
  consequence?: string;
}

/** Warns of the examples that a model did not predict, if there are any. */
export async function warnAboutMissingPredictions(
  reader: Reader,
  examples: Examples,
  { model, isMissing, field = "prediction", consequence }: MissingPredictions,
): Promise<void> {
  let count = 0;
  let firstRow = -1;
  for (let row = 0; row < examples.count; row++) if (isMissing(row) && count++ === 0) firstRow = row;
  if (count === 0) return;
  const [id] = await examples.ids([firstRow]);
  const message = `${model} has no prediction for ${formatCountWithNoun(count, "example")}, such as ${quoteValue(id)}.`;
  reader.warn({
    message: consequence ? `${message} ${consequence}` : message,
    query: createModelComparison(model, field, nonLabelNames[0]),
  });
}
