import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import type { Rows } from "../../core/collections/rows.ts";
import { UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import type { CategorySets, Field } from "../../core/query/field.ts";
import type { Outcomes } from "../../tasks/task.ts";
import type {
  AnalysisContext,
  HasCache,
  HasExperiment,
  HasJobs,
  HasQueries,
  HasSelection,
  HasStorage,
  QueryTerms,
} from "../context.ts";
import { isShadowed } from "../query-symbol-table.ts";
import { getFittedTopicField } from "../topics/calls.ts";
import { FILTERED_OUT, type UnitCounts } from "./loss-model.ts";
import type { SliceSearch, WeakSlices } from "./search.ts";
import { getLengthField, getTextIndex } from "./texts.ts";

type FieldContext = HasExperiment & HasQueries & HasCache & HasJobs & HasStorage;

/**
 * The fields that analyses add to the query language and that slices are also searched in, by query name.
 * Each returns undefined unless its value is cheap to compute now.
 */
const addedFields: Record<string, (context: FieldContext) => Field | undefined | Promise<Field | undefined>> = {
  length: (context) => (hasText(context) ? getLengthField(context) : undefined),
  topic: getFittedTopicField,
  main_topic: (context) => (isShadowed(context, "topic") ? getFittedTopicField(context) : undefined),
};

/** Columns that record what a model did, whose slices would be weak by definition. */
const MODEL_OUTPUT =
  /^(?:(?:is[_ ]?)?(?:correct|incorrect|wrong|error)|loss|residual)$|(?:^|[_ .])(?:pred|predicted|predictions?|prob|probs|proba|logits?)(?:[_ .]|$)/i;

/** Saving a note repeats every request, and must not restart the search. */
const resultCache = new WeakMap<Outcomes, WeakMap<Rows, { columns: SliceSearch["columns"]; result: WeakSlices }>>();

export const sliceCalls = {
  async slices(context: AnalysisContext & HasQueries & HasJobs & HasStorage): Promise<WeakSlices> {
    const { outcomes, rows } = context;
    const [columns, features] = await Promise.all([getSliceColumns(context), getFeatureSets(context)]);
    const byRows = getOrInsertComputed(resultCache, outcomes, () => new WeakMap());
    const cached = byRows.get(rows);
    if (cached && areSameColumns(cached.columns, columns)) return cached.result;

    const words = hasText(context) ? (await getTextIndex(context)).words : undefined;
    const states = new Uint8Array(outcomes.outcomeCodes.length).fill(FILTERED_OUT);
    for (let index = 0; index < rows.length; index++) states[rows[index]] = outcomes.outcomeCodes[rows[index]];
    const result = await context.runJob("findSlices", {
      states,
      units: countUnits(outcomes),
      columns,
      words,
      features,
    });
    byRows.set(rows, { columns, result });
    return result;
  },
};

export const sliceTerms: QueryTerms = { fields: { length: getLengthField } };

function countUnits({ outcomeCodes, mistakes, countCorrectUnits }: Outcomes): UnitCounts | undefined {
  if (!mistakes || !countCorrectUnits) return undefined;
  const wrong = new Uint32Array(outcomeCodes).map((outcomeCode, row) =>
    outcomeCode === WRONG ? mistakes(row).length : 0,
  );
  return {
    wrong,
    all: wrong.map((count, row) => (outcomeCodes[row] === UNSCORED ? 0 : count + countCorrectUnits(row))),
  };
}

/** An added field may come, go or change within one load, as topics do when they are fitted again. */
function areSameColumns(first: SliceSearch["columns"], second: SliceSearch["columns"]): boolean {
  const getFieldData = ({ field }: SliceSearch["columns"][number]): unknown =>
    "numbers" in field ? field.numbers : field.codes;
  return (
    first.length === second.length &&
    first.every((column, index) => getFieldData(column) === getFieldData(second[index]))
  );
}

function hasText({ dataset }: HasExperiment): boolean {
  return dataset.examples.textColumns.length > 0;
}

/** Returns the columns that a query can refer to by name: an earlier query symbol shadows a later one. */
async function getSliceColumns(context: FieldContext): Promise<SliceSearch["columns"]> {
  const { examples, fields } = context.dataset;
  const isQueryable = (name: string): boolean => !Object.hasOwn(fields, name) && name !== "text" && name !== "id";
  const pendingColumns = [
    ...examples.metadata
      .filter(
        ({ name, kind }) =>
          ["category", "number", "date"].includes(kind) && isQueryable(name) && !MODEL_OUTPUT.test(name),
      )
      .map(({ name }) => ({ name, field: examples.field(name) })),
    ...Object.entries(addedFields)
      .filter(([name]) => !isShadowed(context, name))
      .map(([name, getField]) => ({ name, field: getField(context) })),
  ];
  const settled = await Promise.all(pendingColumns.map(({ field }) => field));
  return settled.flatMap((field, index) =>
    field ? [{ name: pendingColumns[index].name, field: removeFunctions(field) }] : [],
  );
}

/** A function cannot be sent to another thread. */
function removeFunctions(field: Field): Field {
  return "numbers" in field ? field : { ...field, getCode: undefined };
}

/** Those that `has(…)` looks in. */
async function getFeatureSets({ model, dataset }: HasExperiment & HasSelection): Promise<CategorySets | undefined> {
  const featureData = await [model, ...dataset.models].find((each) => each.loadFeatureData)?.loadFeatureData?.();
  if (!featureData) return undefined;
  const { offsets, codes, names } = featureData.features;
  return { offsets, codes, values: names };
}
