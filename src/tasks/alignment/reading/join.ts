import { joinTables } from "../../../data/join.ts";
import { readModelTable } from "../../../data/joining/headerless.ts";
import { dropNonDataRows } from "../../../data/joining/non-data-rows.ts";
import { createColumnError } from "../../../data/joining/roles.ts";
import { formatList } from "../../../data/message-format.ts";
import type { JoinedTables, Reader } from "../../../data/types.ts";
import { findGoldColumn, findSentenceColumns } from "./columns.ts";
import { isLinkFile, readLinkFile } from "./link-file.ts";
import { hasOnlyLinks } from "./recognise.ts";

/** Joins the experiment's tables. Both sentences are text columns, so that `target` is not inferred as the gold. */
export async function joinAlignments(reader: Reader): Promise<JoinedTables> {
  const { settings, models } = reader.experiment;
  for (const { predictions } of models) if (predictions) reader.locate(predictions);
  if (hasOnlyLinks(await reader.readHead(settings.examples))) {
    const hint = 'Open it after a table with the columns "source", "target" and "gold".';
    throw reader.file(settings.examples).createInputError(`the file has links but no sentences. ${hint}`);
  }
  const table = await dropNonDataRows(await reader.table(settings.examples), reader);
  const text = findSentenceColumns(table, settings);
  const gold = findGoldColumn(table, settings);
  const columnList = `It has ${formatList(table.columns)}.`;
  if (!text) {
    const hint = 'Name them so, or list both as "text" under "columns" in an experiment file.';
    throw createColumnError(
      table,
      `an alignment needs the columns "source" and "target". ${columnList} ${hint}`,
      "text",
    );
  }
  // A table with only sentence pairs is an aligner's input. The predicted links are displayed but not scored.
  const isUnannotated = table.columns.length === 2 && models.length > 0;
  if (gold === undefined && !isUnannotated) {
    const hint = 'Name one "gold", or choose it under "columns" in an experiment file.';
    throw createColumnError(table, `cannot identify the column of gold links. ${columnList} ${hint}`, "gold");
  }

  return joinTables(reader, {
    columns: { text, gold },
    readModelTable: async (_, path, expected) =>
      isLinkFile(await reader.readHead(path))
        ? readLinkFile(reader, path, table)
        : readModelTable(reader, path, expected),
  });
}
