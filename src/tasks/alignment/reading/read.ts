import { InputError } from "../../../core/errors.ts";
import { alignToExamples } from "../../../data/join.ts";
import { findColumn } from "../../../data/joining/column-names.ts";
import { createColumnError } from "../../../data/joining/roles.ts";
import { formatCountWithNoun, formatList } from "../../../data/message-format.ts";
import type { JoinedModel, Reader, Table } from "../../../data/types.ts";
import type { Corpus } from "../corpus.ts";
import { getWordIndex, type Links } from "../links.ts";
import type { AlignmentSettings } from "../settings.ts";
import { joinAlignments } from "./join.ts";
import { type LinkColumn, readLinks } from "./link-columns.ts";
import { areMostlyLinks } from "./notation.ts";
import { readSentences } from "./sentences.ts";

/** With this many 0-based links, at least one is expected to have the index 0. */
const MIN_LINKS_TO_INFER_BASE = 50;

/** Reads a model's prediction column or, if the model has a separate file, the only link column in that file. */
async function readPredictionColumn(model: JoinedModel, examples: Table): Promise<LinkColumn> {
  const { table, source, unusedColumns, rowInTable } = model;
  if (!table) throw new InputError(`${source.name}: an alignment model needs a "predictions" file.`);
  const linkColumns = table === examples ? [] : unusedColumns.filter((column) => areMostlyLinks(table.sample(column)));
  const name = model.predictionColumn ?? (linkColumns.length === 1 ? linkColumns[0] : undefined);
  if (name === undefined) {
    const reason = `cannot identify the column of predicted links. It has ${formatList(table.columns)}. Name one "prediction", or choose it under "columns" in an experiment file.`;
    throw createColumnError(table, reason, "prediction", table === examples ? undefined : source.name);
  }
  const cells = alignToExamples(model, await table.texts(name), null);
  return { table, name, cells, rowInTable, isGold: false, base: 0 };
}

function isLikelyOneBased({ codes }: Links): boolean {
  return (
    codes.length >= MIN_LINKS_TO_INFER_BASE &&
    codes.every((code) => getWordIndex(code, "source") && getWordIndex(code, "target"))
  );
}

export async function readCorpus(reader: Reader): Promise<Corpus> {
  const { linkBase }: AlignmentSettings = reader.experiment.settings;
  const joined = await joinAlignments(reader);
  const { table, goldColumn = "" } = joined;
  const [source, target] = await Promise.all(
    (joined.roles.examples.text ?? []).map((column) => readSentences(table, column)),
  );
  const possibleColumn = findColumn([goldColumn], ["sure"]) && findColumn(table.columns, ["possible"]);
  const gold = await readLinks(
    {
      table,
      name: goldColumn,
      cells: goldColumn ? await table.texts(goldColumn) : Array(table.rowCount).fill(null),
      possible: possibleColumn ? await table.texts(possibleColumn) : undefined,
      isGold: true,
      base: linkBase ?? 0,
    },
    { source, target },
  );
  if (linkBase === undefined && isLikelyOneBased(gold)) {
    const hint = 'Set "linkBase" in an experiment file: 1 if they count from 1, or else 0.';
    throw new InputError(`${table.name}: no gold link has the word index 0. ${hint}`, { file: table.file });
  }
  if (goldColumn && gold.absent.includes(1)) {
    const count = formatCountWithNoun(gold.absent.filter(Boolean).length, "sentence");
    const reason = `the gold is empty. In all, ${count} went unscored. To score a pair that has no links, write [].`;
    reader.warn((await table.createInputError(gold.absent.indexOf(1), reason)).diagnostic);
  }

  const roles = { ...joined.roles, models: { ...joined.roles.models } };
  const models: Corpus["models"] = [];
  for (const model of joined.models) {
    const { name } = model.source;
    // A score column in the examples table is metadata of the sentence pair, not a model.
    if (model.table === table && !model.predictionColumn && reader.experiment.models.length === 0) {
      delete roles.models[name];
      continue;
    }
    const column = await readPredictionColumn(model, table);
    models.push({
      source: model.source,
      predicted: await readLinks(column, { source, target }),
      getLocation: (row) => column.table.getLocation(model.rowInTable?.[row] ?? row),
    });
    roles.models[name] = { ...roles.models[name], prediction: column.name };
  }
  const examples = await joined.examples(possibleColumn ? [possibleColumn] : []);
  return { examples, roles, source, target, gold, models };
}
