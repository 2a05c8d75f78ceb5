// A gold that is written as one column of 0 and 1 per label.
import type { ModelFile } from "./model-file.ts";
import type { ColumnProfile } from "./profile.ts";

const goldAffix = /^(?:y_true|true|gold|actual)[_ ]|[_ ](?:true|gold|actual)$/i;

/** By label, the column that would hold its gold: `toxic` if there is one, and else `true_toxic` or `toxic_true`. */
export function mapLabelsToGoldColumns(columns: readonly string[]): Map<string, string> {
  const goldColumns = new Map(columns.map((column) => [column, column]));
  for (const column of columns) {
    const label = column.replace(goldAffix, "");
    // A label may itself be called "true_crime", so the plain entry stays.
    if (label !== column && !goldColumns.has(label)) goldColumns.set(label, column);
  }
  return goldColumns;
}

/** Whether each of `columns` holds 0 and 1, and has a column of predictions in one of `files`. */
export function areLabelColumns(columns: readonly ColumnProfile[], files: readonly ModelFile[]): boolean {
  const predictionNames = files.flatMap((file) =>
    [...file.columns.values()].filter(({ hints }) => hints.predictionRank !== undefined).map(({ name }) => name),
  );
  const hasPrediction = ({ name }: ColumnProfile): boolean => {
    const label = name.replace(goldAffix, "");
    return (
      files.some((file) => !file.isExamples && (file.columns.has(name) || file.columns.has(label))) ||
      predictionNames.some((other) => other !== name && other.includes(label))
    );
  };
  return columns.every((column) => column.isNumeric && column.isBinary && hasPrediction(column));
}
