import { InputError } from "../../core/errors.ts";
import type { Categories } from "../../core/query/field.ts";
import type { ExampleRoles } from "../../core/roles.ts";
import { findColumn, roleNames } from "../joining/column-names.ts";
import { formatList } from "../message-format.ts";
import type { Reader } from "../types.ts";
import { countWords, type WordCounts } from "./counts.ts";

/** The documents that a model was trained on. */
export interface TrainingData {
  /** The display name for messages. `file` is the absolute path. */
  name: string;
  file: string;
  columns: readonly string[];
  /** Those of `columns` whose words are counted. */
  textColumns: readonly string[];
  counts: WordCounts;
  /** The raw labels, not normalised. */
  gold?: Categories;
}

/** Its columns are those that the examples have for the same roles, or else have a usual name. */
export function readTraining(reader: Reader, path: string, roles: ExampleRoles): Promise<TrainingData> {
  const key = JSON.stringify(["training", path, roles.text, roles.gold]);
  return reader.getOrCompute(key, [path], () => countTraining(reader, path, roles));
}

async function countTraining(reader: Reader, path: string, roles: ExampleRoles): Promise<TrainingData> {
  const table = await reader.table(path);
  const { name, file, columns } = table;
  const sharedColumns = (roles.text ?? []).flatMap((column) => findColumn(columns, [column]) ?? []);
  const text = sharedColumns.length > 0 ? sharedColumns : [findColumn(columns, roleNames.text) ?? []].flat();
  if (text.length === 0) {
    throw new InputError(
      `${name}: no column holds the training text. It has ${formatList(columns)}. Name one "text".`,
      {
        file,
      },
    );
  }
  const gold = findColumn(columns, [roles.gold ?? [], roleNames.gold].flat());
  const [first, ...others] = await Promise.all(text.map((column) => table.texts(column)));
  const texts = first.map((cell, row) =>
    others.reduce<string>((all, cells) => `${all} ${cells[row] ?? ""}`, cell ?? ""),
  );
  return {
    name,
    file,
    columns,
    textColumns: text,
    counts: countWords(texts),
    gold: gold ? await table.categories(gold) : undefined,
  };
}
