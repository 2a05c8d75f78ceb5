import type { ExampleColumns } from "../../core/column-mapping.ts";
import { InputError } from "../../core/errors.ts";
import { getStem } from "../../paths.ts";
import { filterBestRanked } from "../inference/ambiguity.ts";
import { inferId, isRowNumberColumn } from "../inference/input-columns.ts";
import { getNameHints } from "../inference/name-hints.ts";
import {
  type ColumnProfile,
  type LabelReader,
  profileTable,
  selectSampleRows,
  type TableProfile,
} from "../inference/profile.ts";
import { INDEX } from "../tables/table.ts";
import type { ModelSource, Reader, Table } from "../types.ts";
import { createLabelReader } from "../values/labels.ts";
import { findColumn, roleNames, toColumnKey } from "./column-names.ts";
import { readExamplesTable } from "./examples-table.ts";
import { type SplitTable, type StackedModel, splitLongTable } from "./long-table.ts";
import { dropNonDataRows } from "./non-data-rows.ts";
import { checkIds } from "./pairing.ts";
import { assertUniqueColumnName, findScoredLabelsColumn, resolveConfiguredColumn } from "./roles.ts";

/** The examples' table, as far as its roles are known before the models are read. */
export interface ExamplesSide {
  profile: TableProfile;
  sampleRows: readonly number[];
  readLabel: LabelReader;
  id?: string;
  /** The column that its name proposes as the gold. It helps to read a model's file that has no header. */
  likelyGold?: string;
  /** The columns that the experiment assigns to the examples, which no model can have. */
  reserved: readonly (string | undefined)[];
  /** The models of the examples file, if it is a long table. */
  stackedModels: readonly StackedModel[];
  goldCandidates: readonly ColumnProfile[];
  /** The columns that the experiment names, as the header spells them. */
  configuredColumns: { gold?: string; text: string[]; time?: string };
}

export async function readExamplesSide(reader: Reader, configured: ExampleColumns): Promise<ExamplesSide> {
  const { settings, models: sources } = reader.experiment;
  const { examples: table, models: stackedModels } = await readExamples(reader, configured);

  // An empty name says that no column has the role.
  const resolveRole = async (role: "id" | "gold" | "time"): Promise<string | undefined> =>
    configured[role] ? resolveConfiguredColumn(table, configured[role], role) : undefined;
  const textNames = [configured.text ?? []].flat().filter(Boolean);
  const configuredText = await Promise.all(textNames.map((name) => resolveConfiguredColumn(table, name, "text")));
  const configuredGold = configured.gold === undefined ? findGoldArray(table, sources) : await resolveRole("gold");
  const configuredTime = await resolveRole("time");
  const id = configured.id === undefined ? await inferId(table) : await resolveRole("id");
  if (id !== undefined && id !== INDEX) await checkIds(table, id);

  const readLabel = createLabelReader(settings);
  const sampleRows = selectSampleRows(table);
  // Scattered rows of long strings are slow to fetch, and only a join with another file compares them.
  const unprofiled = sources.length === 0 ? [id, findColumn(table.columns, ["text"])] : [];
  const profiled = table.roleColumns.filter((column) => !unprofiled.includes(column));
  const profile = await profileTable(table, sampleRows, readLabel, [...profiled, configuredGold]);
  const reserved = [INDEX, id, configuredTime, ...configuredText];
  const notGold = [...reserved, findScoredLabelsColumn(table), ...[configured.scores ?? []].flat()];
  const goldCandidates = [...profile.columns.values()].filter(
    (column) => !notGold.includes(column.name) && !isRowNumberColumn(table, column),
  );
  const namedGold = filterBestRanked(goldCandidates, ({ hints }) => hints.goldRank)[0]?.name;
  if (configuredGold !== undefined || isConventionalGold(namedGold))
    assertUniqueColumnName(table, configuredGold ?? namedGold, "gold", configuredGold !== undefined);
  return {
    profile,
    sampleRows,
    readLabel,
    id,
    likelyGold: configuredGold ?? namedGold ?? (goldCandidates.length === 1 ? goldCandidates[0].name : undefined),
    reserved,
    stackedModels,
    goldCandidates,
    configuredColumns: { gold: configuredGold, text: configuredText, time: configuredTime },
  };
}

export function isConventionalGold(column: string | undefined): boolean {
  return roleNames.gold.includes(toColumnKey(column ?? ""));
}

/** The examples file, split by model if it is a long table. An `id` of "" says that each row is an example. */
async function readExamples(reader: Reader, { id, gold }: ExampleColumns): Promise<SplitTable> {
  const table = await dropNonDataRows(await readExamplesTable(reader, reader.experiment.settings.examples), reader);
  if (table.rowCount === 0) throw new InputError(`${table.name}: it has no rows.`, { file: table.file });
  const findConfigured = (name: string | undefined): string | undefined => name && findColumn(table.columns, [name]);
  const likelyGold =
    findConfigured(gold) ?? filterBestRanked(table.roleColumns, (column) => getNameHints(column).goldRank).at(0);
  const split = id !== "" && likelyGold && (await splitLongTable(table, likelyGold, findConfigured(id)));
  return split || { examples: table, models: [] };
}

/** An array has no column name, so as the examples of other models it is their gold, unless its file's name denies that. */
function findGoldArray({ file, columns }: Table, sources: readonly ModelSource[]): string | undefined {
  const isArray = /\.npy(\.\w+)?$/i.test(file) && sources.length > 0;
  return isArray && getNameHints(getStem(file)).predictionRank === undefined ? columns[0] : undefined;
}
