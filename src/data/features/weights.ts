import { InputError } from "../../core/errors.ts";
import type { Weights } from "../../core/features.ts";
import { findColumn } from "../joining/column-names.ts";
import { checkIds } from "../joining/pairing.ts";
import { formatList } from "../message-format.ts";
import { INDEX } from "../tables/table.ts";
import type { Table } from "../types.ts";

export interface KnownLabels {
  names: readonly string[];
  getCode(rawLabel: string): number | undefined;
  /** The label that a binary model's one column belongs to, unless the column is named after the other. */
  positive?: number;
  /** Of a single-label classifier, each example's predicted label code. */
  predicted?: Int32Array;
  /** Of a binary classifier, each example's score for the label with code 1. */
  scores?: Float64Array;
}

const INTERCEPT = "(intercept)";

export async function readWeights(table: Table, labels: KnownLabels, features: readonly string[]): Promise<Weights> {
  const createError = (reason: string): InputError => new InputError(`${table.name}: ${reason}`, { file: table.file });
  const featureColumn = findColumn(table.columns, ["feature", "features", INDEX]);
  if (!featureColumn)
    throw createError(`it needs a "feature" column, then one per label. It has ${formatList(table.columns)}.`);
  const weightColumns = table.columns.filter((column) => column !== featureColumn && column !== INDEX);
  const isBinary = weightColumns.length === 1 && labels.names.length === 2;
  const codes = weightColumns.map((column) => labels.getCode(column) ?? (isBinary ? (labels.positive ?? 1) : -1));
  if (codes.every((code) => code < 0))
    throw createError(
      `none of its columns, ${formatList(weightColumns)}, is one of the labels, ${formatList(labels.names)}.`,
    );
  await checkIds(table, featureColumn);

  const rawNames = await table.texts(featureColumn);
  const interceptRow = rawNames.findIndex(
    (name) => name?.length === INTERCEPT.length && name.toLowerCase() === INTERCEPT,
  );
  const names = rawNames.filter((_, row) => row !== interceptRow).map((name) => name ?? "");
  const columns = labels.names.map(() => new Float64Array(names.length));
  const intercepts = new Float64Array(columns.length);
  function fill(code: number, numbers: Float64Array, sign: number): void {
    for (let row = 0, index = 0; row < numbers.length; row++) {
      if (row === interceptRow) intercepts[code] = sign * numbers[row] || 0;
      else columns[code][index++] = sign * numbers[row] || 0;
    }
  }
  for (const [index, code] of codes.entries()) {
    if (code < 0) continue;
    const numbers = await table.numbers(weightColumns[index]);
    fill(code, numbers, 1);
    if (isBinary) fill(1 - code, numbers, -1);
  }
  const indexByName = new Map(names.map((name, index) => [name, index]));
  const indexOfFeature = Int32Array.from(features, (name) => indexByName.get(name) ?? -1);
  return { names, labels: labels.names, columns, intercepts, indexOfFeature };
}
