import type { Attribution, ExampleAttributions } from "../../core/features.ts";
import { readNpyArray } from "../formats/npy.ts";
import { formatList } from "../message-format.ts";
import type { Examples, ModelSource, Reader } from "../types.ts";
import { isJsonObject, type Json } from "../values/json.ts";
import { alignNumbers, readAlignedTable } from "./feature-table.ts";
import type { KnownLabels } from "./weights.ts";

/** Returns an example's attributions with the labels and names that its file gives them. */
export type AttributionSource = (row: number) => ExampleAttributions;

/** Omits the values that are missing. */
function createAttributions(names: readonly string[], getValue: (column: number) => number): Attribution[] {
  return names.map((name, column) => ({ name, value: getValue(column) })).filter(({ value }) => Number.isFinite(value));
}

export async function readAttributionTable(
  reader: Reader,
  path: string,
  source: ModelSource,
  examples: Examples,
): Promise<AttributionSource> {
  const { table, columnNames, rowInTable } = await readAlignedTable(reader, path, source, examples);
  const columns: Float64Array[] = [];
  for (const name of columnNames) columns.push(alignNumbers(await table.numbers(name), rowInTable));
  return (row) => ({ labels: [], getValues: () => createAttributions(columnNames, (column) => columns[column][row]) });
}

/** Reads an array of examples × features, or of examples × features × labels. */
export async function readAttributionArray(
  reader: Reader,
  path: string,
  exampleCount: number,
  columnNames: readonly string[] | undefined,
  labelNames: readonly string[],
): Promise<AttributionSource> {
  const file = reader.file(path);
  if (!columnNames)
    throw file.createInputError('an array has no feature names. Set "features" to a table with the same columns.');
  const { shape, getItem } = await readNpyArray(file);
  const [rowCount, columnCount = 1, labelCount = 1] = shape;
  const shapeText = `the array's shape is (${shape.join(", ")})`;
  if (shape.length > 3 || rowCount !== exampleCount || columnCount !== columnNames.length) {
    const hint = columnCount === columnNames.length + 1 ? " If the last column is the bias, remove it." : "";
    throw file.createInputError(
      `${shapeText}, but there are ${exampleCount} examples and ${columnNames.length} feature columns.${hint}`,
    );
  }
  if (labelCount !== 1 && labelCount !== labelNames.length) {
    throw file.createInputError(
      `${shapeText}, but the labels are ${formatList(labelNames)}. List those of the last axis in order as "labels".`,
    );
  }
  const labels = labelCount === 1 ? [] : labelNames;
  return (row) => ({
    labels,
    getValues(label = "") {
      const labelIndex = labelCount === 1 ? 0 : labels.indexOf(label);
      return labelIndex < 0 ? [] : createAttributions(columnNames, (column) => getItem(row, column, labelIndex));
    },
  });
}

/** Parses the "contributions" of a JSON line: `{name: value}`, a list, or an object with one of those per label. */
export function parseInlineAttributions(rawValue: Json, labels: KnownLabels): ExampleAttributions {
  const isPerLabel = isJsonObject(rawValue) && Object.values(rawValue).some((item) => item && typeof item === "object");
  if (!isPerLabel) return { labels: [], getValues: () => parseAttributions(rawValue) };
  const rawValueByLabel = new Map(
    Object.entries(rawValue).map(([label, item]) => [labels.names[labels.getCode(label) ?? -1] ?? label, item]),
  );
  return {
    labels: [...rawValueByLabel.keys()],
    getValues: (label = "") => parseAttributions(rawValueByLabel.get(label) ?? []),
  };
}

function parseAttributions(rawValue: Json): Attribution[] {
  const items = isJsonObject(rawValue) ? Object.entries(rawValue).map(([name, value]) => ({ name, value })) : rawValue;
  return (Array.isArray(items) ? items : []).flatMap((item): Attribution[] => {
    const { name, start, end, value } = isJsonObject(item)
      ? (item as Record<string, Json>)
      : ({} as Record<string, Json>);
    if (typeof value !== "number") return [];
    if (typeof start === "number" && typeof end === "number") return [{ start, end, value }];
    return typeof name === "string" ? [{ name, value }] : [];
  });
}
