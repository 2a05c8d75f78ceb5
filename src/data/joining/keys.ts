// Which columns join a model's file to the examples.

import { compareNames } from "../../core/collections/sorting.ts";
import type { Interpretation } from "../../core/column-mapping.ts";
import { createAmbiguityError } from "../inference/ambiguity.ts";
import { findConventionalId, isKeyCandidate, isRowCounter } from "../inference/input-columns.ts";
import { getNameHints, isOutputName } from "../inference/name-hints.ts";
import { profileFirstRows, type TableProfile } from "../inference/profile.ts";
import { quoteValue } from "../message-format.ts";
import { INDEX } from "../tables/table.ts";
import type { ModelSource, Reader, Table } from "../types.ts";
import { findColumn, roleNames, toColumnKey } from "./column-names.ts";
import type { KeyMatch } from "./id-matching.ts";
import { checkIds, matchKeys, pairInOrder, reportUnmatchedIds } from "./pairing.ts";
import { resolveConfiguredColumn } from "./roles.ts";
import { checkCarriedOrder, comparePairings, type OrderEvidence } from "./row-order.ts";

const MAX_KEY_PAIRS = 6;

/** A column of each table. */
interface KeyPair {
  examples: string;
  model: string;
}

export interface Pairing {
  /** Undefined if the rows are paired in order. */
  key?: KeyPair;
  /** For each example its row in the model's table, or -1. Undefined if the rows already agree. */
  rowInTable?: Int32Array;
  /** Whether only the order of the rows pairs them, so that the columns that both tables have must confirm it. */
  needsOrderCheck: boolean;
}

export interface JoinInput extends OrderEvidence {
  examples: TableProfile;
  /** The id column of the examples. */
  id?: string;
  source: ModelSource;
}

/** Pairs a model's rows with the examples: by id, else by a column with the same distinct values, else in order. */
export async function pairTables(input: JoinInput, reader: Reader): Promise<Pairing> {
  const {
    examples: { table: examples },
    model,
    source,
  } = input;
  const configured = [reader.experiment.settings.columns?.id, source.columns?.id];
  if (configured.includes("")) return { rowInTable: pairInOrder(examples, model, reader), needsOrderCheck: false };
  const isConfigured = configured.some((name) => name !== undefined);
  const ids = await findIdPair(input, configured[0] !== undefined);
  const idMatch = ids && (await matchIds(input, ids));
  // Two row counters match whatever the order of the rows.
  const areCounters =
    !isConfigured && idMatch && isRowCounter(examples, ids.examples) && isRowCounter(model, ids.model);
  const hasUsableIds =
    idMatch && idMatch.matchCount > 0 && (idMatch.isComplete || ![ids.examples, ids.model].includes(INDEX));

  const valueKey =
    hasUsableIds && !areCounters ? undefined : await findValueKey(input, ids, configured[0] !== undefined);
  const selected = valueKey ?? (hasUsableIds ? { key: ids, match: idMatch } : undefined);
  if (!selected) {
    const areIds =
      ids && roleNames.id.includes(toColumnKey(ids.examples)) === roleNames.id.includes(toColumnKey(ids.model));
    if (idMatch && (areIds || isConfigured) && ![ids.examples, ids.model].includes(INDEX))
      await reportUnmatchedIds({ table: examples, id: ids.examples }, { table: model, id: ids.model }, idMatch, reader);
    const rowInTable = pairInOrder(examples, model, reader);
    if (!rowInTable) await checkCarriedOrder(input);
    return { rowInTable, needsOrderCheck: true };
  }

  const { key, match } = selected;
  if (!isConfigured && (await prefersRowOrder(input, key, match))) return { needsOrderCheck: true };
  await reportUnmatchedIds({ table: examples, id: key.examples }, { table: model, id: key.model }, match, reader);
  return {
    key,
    rowInTable: match.isInOrder ? undefined : match.rowInTable,
    needsOrderCheck: Boolean(areCounters && !valueKey),
  };
}

/** The columns that are named as ids in both tables. */
async function findIdPair(
  { examples, id, model, source }: JoinInput,
  isIdConfigured: boolean,
): Promise<KeyPair | undefined> {
  const shared = id === undefined || id === INDEX ? [] : [id];
  // A batch's output has an id of its own beside the custom_id that it was sent.
  const modelId = source.columns?.id
    ? await resolveConfiguredColumn(model, source.columns.id, "id", source.name)
    : ((await findConventionalId(model, ["custom_id", ...shared, ...roleNames.id])) ??
      findSharedId(examples.table, model) ??
      findColumn(model.columns, [INDEX]));
  if (modelId === undefined) return undefined;
  // Where the examples have two kinds of id, the one that both files have joins them.
  const sameNamedColumn = isIdConfigured ? undefined : findColumn(examples.table.roleColumns, [modelId]);
  const examplesId = sameNamedColumn ?? id;
  return examplesId === undefined ? undefined : { examples: examplesId, model: modelId };
}

function findSharedId(examples: Table, model: Table): string | undefined {
  const hasDistinctStart = (table: Table, column: string | undefined): boolean =>
    column !== undefined && new Set(table.sample(column)).size === table.sample(column).length;
  return model.roleColumns
    .filter(
      (column) => getNameHints(column).isId && hasDistinctStart(examples, findColumn(examples.roleColumns, [column])),
    )
    .sort(compareNames)[0];
}

async function matchIds({ examples: { table }, model }: JoinInput, ids: KeyPair): Promise<KeyMatch> {
  if (![ids.examples, ids.model].includes(INDEX))
    await Promise.all([checkIds(table, ids.examples), checkIds(model, ids.model)]);
  return matchKeys({ table, id: ids.examples }, { table: model, id: ids.model });
}

/** A column of each table that is distinct in both and has the same values, whatever its name. */
async function findValueKey(
  input: JoinInput,
  ids: KeyPair | undefined,
  isIdConfigured: boolean,
): Promise<{ key: KeyPair; match: KeyMatch } | undefined> {
  const {
    examples: { table: examples },
    model,
    id,
  } = input;
  if (model.columns.length < 2) return undefined;
  const listCandidates = (table: Table): string[] =>
    table.roleColumns
      .filter(
        (column) =>
          !isOutputName(getNameHints(column)) && new Set(table.sample(column)).size === table.sample(column).length,
      )
      .sort(compareNames);
  const examplesColumns = isIdConfigured && id !== undefined ? [id] : listCandidates(examples);
  const modelColumns = input.source.columns?.id && ids ? [ids.model] : listCandidates(model);
  const hasSameName = (key: KeyPair): boolean => toColumnKey(key.examples) === toColumnKey(key.model);
  const getType = (table: Table, column: string): string => profileFirstRows(table, column).getType();
  const isPlausible = (key: KeyPair): boolean =>
    !(isRowCounter(examples, key.examples) && isRowCounter(model, key.model)) &&
    (hasSameName(key) ||
      (getType(model, key.model) !== "fraction" && getType(model, key.model) === getType(examples, key.examples)));
  const sameNamed = modelColumns.flatMap((column) => {
    const sameNamedColumn = findColumn(examplesColumns, [column]);
    return sameNamedColumn === undefined ? [] : [{ examples: sameNamedColumn, model: column }];
  });
  const renamed = modelColumns
    .slice(0, 20)
    .flatMap((column) => examplesColumns.slice(0, 20).map((other) => ({ examples: other, model: column })))
    .filter((key) => !hasSameName(key));
  const pairs = [...sameNamed.slice(0, 20), ...renamed].filter(isPlausible).slice(0, MAX_KEY_PAIRS);

  const matches: { key: KeyPair; match: KeyMatch }[] = [];
  for (const key of pairs) {
    if (!(await isKeyCandidate(examples, key.examples)) || !(await isKeyCandidate(model, key.model))) continue;
    const match = await matchKeys({ table: examples, id: key.examples }, { table: model, id: key.model });
    // One table may lack some rows, but any small set of integers lies within a larger one.
    const isSubset =
      match.matchCount === Math.min(examples.rowCount, model.rowCount) &&
      (hasSameName(key) || getType(model, key.model) === "string");
    if (!match.isComplete && !isSubset) continue;
    const hasCounter = isRowCounter(examples, key.examples) || isRowCounter(model, key.model);
    if (!hasCounter && hasSameName(key) && getType(model, key.model) === "string") return { key, match };
    matches.push({ key, match });
  }
  const withoutCounters = matches.filter(
    ({ key }) => !isRowCounter(examples, key.examples) && !isRowCounter(model, key.model),
  );
  const [first, ...others] = withoutCounters.length > 0 ? withoutCounters : matches;
  const conflicting = others.find(({ match }) =>
    match.rowInTable.some((row, example) => row !== first.match.rowInTable[example]),
  );
  if (!conflicting) return first;
  const interpretations = [first, conflicting].map(({ key }) => interpretAsKey(key, input.source));
  throw createAmbiguityError(
    model,
    `two columns join it to ${examples.name}, and they pair the rows differently.`,
    interpretations,
  );
}

function interpretAsKey(key: KeyPair, source: ModelSource): Interpretation {
  const models = key.examples === key.model ? undefined : { [source.name]: { id: key.model } };
  return { description: `the join by ${quoteValue(key.examples)}`, mapping: { columns: { id: key.examples }, models } };
}

/**
 * A column that counts the rows from 0 or 1 may be a key, or an index that was added after the rows were shuffled. The
 * pairing under which the tables' columns depend on each other is the right one. Throws if that does not decide.
 */
async function prefersRowOrder(input: JoinInput, key: KeyPair, match: KeyMatch): Promise<boolean> {
  const {
    examples: { table: examples },
    model,
    source,
  } = input;
  if (match.isInOrder || examples.rowCount !== model.rowCount) return false;
  const hasModelCounter = isRowCounter(model, key.model);
  if (!hasModelCounter && (match.isComplete || !isRowCounter(examples, key.examples))) return false;

  const winner = await comparePairings(input, match.rowInTable, [key.examples, key.model]);
  const areNamedIds =
    key.model !== INDEX && key.examples !== INDEX && (getNameHints(key.model).isId || key.examples === key.model);
  if (winner === "key" || (winner === undefined && areNamedIds && (match.isComplete || !hasModelCounter))) return false;
  if (winner === "row" && !areNamedIds) return true;
  const [table, column] = hasModelCounter ? [model, key.model] : [examples, key.examples];
  const reason = `its rows are in another order than those of ${examples.name} by their ids, but ${quoteValue(column)} in ${table.name} may be an index that only counts the rows.`;
  throw createAmbiguityError(model, reason, [
    interpretAsKey(key, source),
    { description: "the join by row", mapping: { models: { [source.name]: { id: "" } } } },
  ]);
}
