import type { Fields } from "../../core/query/field.ts";
import { readJoinedTables } from "../../data/join.ts";
import { createColumnError } from "../../data/joining/roles.ts";
import { formatList } from "../../data/message-format.ts";
import type { Task } from "../task.ts";

/** Text with nothing to score. The topics themselves are an analysis, which every task has. */
export const topics: Task = {
  readingOptions: { isUnscored: true },

  async recognisesInput(reader) {
    const { settings, models: sources } = reader.experiment;
    if (sources.length > 0) return false;
    const { goldColumn, models, roles } = await readJoinedTables(reader);
    if (goldColumn !== undefined) return false;
    return settings.topics !== undefined || (models.length === 0 && Boolean(roles.examples.text?.length));
  },

  async read(reader) {
    const { table, roles, goldColumn, examples } = await readJoinedTables(reader);
    const { settings } = reader.experiment;
    const text = settings.topics?.text;
    if (!roles.examples.text?.length && text === undefined) {
      throw createColumnError(
        table,
        `no column holds text to find topics in. It has ${formatList(table.columns)}.`,
        "text",
      );
    }
    if (!settings.task && !settings.topics && roles.examples.time === undefined && table.columns.length > 2) {
      const message = `${table.name}: no column was recognised as the gold or a prediction, so it is opened for its topics. To score it, name them under "columns". It has ${formatList(table.columns)}.`;
      reader.warn({ message, file: table.file, fix: { kind: "column", role: "gold", candidates: [...table.columns] } });
    }
    const fields: Fields = {};
    if (goldColumn) fields.gold = async () => ({ kind: "category", ...(await table.categories(goldColumn)) });
    return {
      examples: await examples(),
      roles: { examples: roles.examples, models: {} },
      nouns: { example: "document" },
      capabilities: { hasScalarGold: true, isGoldOptional: true },
      metrics: [],
      fields,
      models: [],
      calls: {},
      recorded: { overview: {}, example: [], analyses: () => [{ name: "topics" }] },
    };
  },
};
