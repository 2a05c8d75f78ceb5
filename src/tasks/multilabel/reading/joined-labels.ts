import { InputError } from "../../../core/errors.ts";
import { limits } from "../../../data/limits.ts";
import { formatList, quoteValue } from "../../../data/message-format.ts";
import type { JoinedTables } from "../../../data/types.ts";
import { detectLabelSeparator, labelSeparators, splitLabels } from "../../../data/values/lists.ts";
import { areNumbers } from "../../../data/values/numbers.ts";

/** Paths such as `a|b` and `a|b|c` stay below this, since only their first part also occurs alone. */
const MIN_STANDALONE_FRACTION = 0.7;
/** Fewer combinations may be classes of their own, such as `cat|dog` for "both". */
const MIN_COMBINATION_COUNT = 3;
const MIN_POSITIONS_PER_LABEL = 1.5;
/** Bounds the cost of detection for a large file. */
const MAX_DISTINCT_CELLS = 20_000;

function hasSeparator(cell: string | null): boolean {
  return labelSeparators.some((separator) => cell?.includes(separator));
}

/**
 * Whether the gold joins several labels in a cell, as in `sport|travel`. The evidence is that the parts also occur
 * alone, and that one set occurs in two orders. Throws if the cells could as well be the names of classes.
 */
export async function hasJoinedLabels({ table, models }: JoinedTables, goldColumn: string): Promise<boolean> {
  const sample = table.sample(goldColumn);
  // Numbers may have decimal commas, and a column of distinct values without a separator is no set of labels.
  const isQuantity = areNumbers(sample) && !sample.some((cell) => /[|;#]/.test(cell ?? ""));
  if (isQuantity || (!sample.some(hasSeparator) && 2 * new Set(sample).size > sample.length)) return false;
  const goldCells = (await table.categories(goldColumn)).values.slice(0, MAX_DISTINCT_CELLS);
  const separator = goldCells.some(hasSeparator) ? detectLabelSeparator(goldCells) : undefined;
  if (separator === undefined || separator === " ") return false;

  let cells = goldCells;
  for (const { table: modelTable, predictionColumn } of models) {
    if (modelTable && predictionColumn !== undefined)
      cells = cells.concat((await modelTable.categories(predictionColumn)).values.slice(0, MAX_DISTINCT_CELLS));
  }
  const lists = [...new Set(cells)].map((cell) => splitLabels(cell, separator));
  const standalone = new Set(lists.filter(({ length }) => length === 1).flat());
  const combinations = lists.filter(({ length }) => length > 1);
  const parts = combinations.flat();
  const labelCount = new Set(parts).size;
  if (parts.length === 0 || labelCount > limits.labels) return false;
  const orders = Map.groupBy(combinations, (labels) => labels.toSorted().join(separator));
  const isReordered = orders.values().some((group) => new Set(group.map(String)).size > 1);
  const standaloneFraction = parts.filter((part) => standalone.has(part)).length / parts.length;
  const areStandalone = standaloneFraction >= MIN_STANDALONE_FRACTION;
  if (areStandalone && (isReordered || orders.size >= MIN_COMBINATION_COUNT)) return true;
  // A class name has a fixed number of fields, or parts that recur in no other name.
  const areRecombined = new Set(lists.map(({ length }) => length)).size > 2 && 2 * labelCount <= parts.length;
  // In a path, each part has one depth.
  const positionCount = new Set(combinations.flatMap((labels) => labels.map((label, index) => `${index} ${label}`)))
    .size;
  if (areRecombined && (isReordered || positionCount >= MIN_POSITIONS_PER_LABEL * labelCount)) return true;
  if (!areStandalone && !areRecombined && !(isReordered && labelCount < parts.length)) return false;

  const example = goldCells.find((cell) => splitLabels(cell, separator).length > 1) ?? "";
  const labelsDescription = `the labels ${formatList(splitLabels(example, separator))}`;
  const message = `${table.name}: ${quoteValue(example)} in column ${quoteValue(goldColumn)} could be ${labelsDescription} (--task multilabel) or one class (--task classification). In an experiment file, set "task".`;
  throw new InputError(message, {
    file: table.file,
    interpretations: [
      { description: `${quoteValue(example)} as ${labelsDescription}`, mapping: { task: "multilabel" } },
      { description: `${quoteValue(example)} as one class`, mapping: { task: "classification" } },
    ],
  });
}
