import type { Confusion, LabelSet } from "../../src/core/metrics/confusion.ts";
import { createCellQuery, createComparison, createModelComparison } from "../../src/core/query/build.ts";

export type LabelledConfusion = Confusion & LabelSet;

/** The queries behind a matrix's cells and headings. */
export interface LabelLinks {
  cell(gold: string, predicted: string): string;
  gold(label: string): string;
  predicted(label: string): string;
}

/** For a task in which an example has one gold label and one prediction. */
export function createLabelLinks(model: string): LabelLinks {
  return {
    cell: (gold, predicted) => createCellQuery(model, gold, predicted),
    gold: (label) => createComparison("gold", label),
    predicted: (label) => createModelComparison(model, "prediction", label),
  };
}
