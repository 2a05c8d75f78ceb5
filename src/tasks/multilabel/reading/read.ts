import { NO_LABEL } from "../../../core/labels.ts";
import { readJoinedTables } from "../../../data/join.ts";
import { createColumnError } from "../../../data/joining/roles.ts";
import { formatList } from "../../../data/message-format.ts";
import { warnAboutMissingPredictions } from "../../../data/missing.ts";
import type { JoinedTables, Reader } from "../../../data/types.ts";
import { hasListPrefix, parseFlag } from "../../../data/values/lists.ts";
import type { MultilabelData } from "../label-sets.ts";
import { readFromColumns } from "./from-columns.ts";
import { readFromLists } from "./from-lists.ts";
import { findGoldColumn } from "./recognise.ts";

export async function readMultilabelData(reader: Reader): Promise<MultilabelData> {
  const data = await readColumnsOrLists(reader, await readJoinedTables(reader));
  for (const { source, predicted } of data.models) {
    await warnAboutMissingPredictions(reader, data.examples, {
      model: source.name,
      isMissing: (row) => predicted[row] === NO_LABEL,
    });
  }
  return data;
}

async function readColumnsOrLists(reader: Reader, joined: JoinedTables): Promise<MultilabelData> {
  const { table, models } = joined;
  const goldColumn = findGoldColumn(joined);
  const { task, columns } = reader.experiment.settings;
  const cells = goldColumn === undefined ? [] : table.sample(goldColumn).filter((cell) => cell !== null);
  // A column named "target" may be the column of one label, or metadata next to the label columns.
  const hasPredictionColumn = models.some(({ predictionColumn }) => predictionColumn !== undefined);
  const areLists =
    cells.some(hasListPrefix) || (hasPredictionColumn && cells.some((cell) => parseFlag(cell) === undefined));
  const canBeColumns = task !== undefined && columns?.gold === undefined && !areLists;
  const data = canBeColumns ? await readFromColumns(reader, joined) : undefined;
  if (data) return data;
  if (goldColumn !== undefined) return readFromLists(reader, joined, goldColumn);
  const reason = `no column contains lists of gold labels, and the file shares no column of 0 and 1 with a model. It has ${formatList(table.columns)}.`;
  throw createColumnError(table, reason, "gold");
}
