import { getOrInsertComputed } from "../core/collections/memoization.ts";
import { convertRowsToMask, createRowRange, filterRowsByMask, type Rows } from "../core/collections/rows.ts";
import { sortRows } from "../core/collections/sorting.ts";
import { InputError } from "../core/errors.ts";
import { countByCode, UNSCORED } from "../core/metrics/counts.ts";
import { createExcerpt, type SearchTerm } from "../core/query/search-term.ts";
import type { SourceLocation } from "../core/source-location.ts";
import { detectBinaryKind } from "../core/text/binary-detection.ts";
import { type ExampleIdentity, findRows } from "../data/identity.ts";
import type { Cell, MetadataColumn, TaggedRange } from "../data/types.ts";
import type { OutcomeSummary, Outcomes } from "../tasks/task.ts";
import type { HasExperiment, HasQueries, HasSelection } from "./context.ts";
import { getFieldValues } from "./table/columns.ts";

export const SNIPPET_LENGTH = 240;

export interface ExampleListItem extends Partial<OutcomeSummary> {
  row: number;
  id: string;
  text: string;
  outcomeCode: number;
}

export interface ExamplePage {
  total: number;
  /** How many can be listed, where that is not all: in an exported report. */
  available?: number;
  start: number;
  examples: ExampleListItem[];
}

export interface ExampleDetail extends ExampleListItem {
  taggedRanges: TaggedRange[];
  metadata: (MetadataColumn & { value: Cell })[];
}

export interface PageRequest {
  focus?: string;
  start: number;
  count: number;
  /** Truncates each text around the first match of this search term. */
  excerptTerm?: SearchTerm;
  /** Disables the truncation of texts and the rounding of numbers. */
  isExact?: boolean;
}

const orderCache = new WeakMap<Outcomes, Rows>();

/** Every row: wrong, then right, then unscored, and within each the most severe first. */
function sortBySeverity(outcomes: Outcomes): Rows {
  return getOrInsertComputed(orderCache, outcomes, () => {
    const { outcomeCodes } = outcomes;
    const bySeverity = sortRows(createRowRange(outcomeCodes.length), outcomes.severity(), true);
    const [wrong, right] = countByCode(outcomeCodes, 3, bySeverity);
    const next = [0, wrong, wrong + right];
    const order = new Uint32Array(outcomeCodes.length);
    for (let index = 0; index < order.length; index++)
      order[next[outcomeCodes[bySeverity[index]]]++] = bySeverity[index];
    return order;
  });
}

/** The rows that a list shows for a query, in its order. */
export async function getListRows(
  context: HasExperiment & HasSelection & HasQueries,
  focus: string | undefined,
): Promise<Rows> {
  const rows = await context.select(focus);
  if (context.dataset.models.length === 0) return rows;
  return filterRowsByMask(sortBySeverity(context.outcomes), convertRowsToMask(rows, context.dataset.examples.count));
}

async function describeRows(
  context: HasExperiment & HasSelection,
  rows: ArrayLike<number>,
  limit?: number,
): Promise<ExampleListItem[]> {
  const { examples, fields, models } = context.dataset;
  const outcomes = models.length > 0 ? context.outcomes : undefined;
  const [ids, texts, gold] = await Promise.all([
    examples.ids(rows),
    examples.texts(rows, { limit }),
    outcomes ? undefined : fields.gold?.(),
  ]);
  return Array.from(rows, (row, index) => ({
    row,
    id: ids[index],
    text: texts[index],
    outcomeCode: outcomes?.outcomeCodes[row] ?? UNSCORED,
    ...outcomes?.summarizeExample(row),
    ...(gold && { gold: getFieldValues(gold, row).join(", ") }),
  }));
}

export async function getRowById({ dataset }: HasExperiment, id: string): Promise<number> {
  const row = await dataset.examples.findRow(id);
  if (row === undefined) throw new InputError(`No ${dataset.nouns.example} has the id "${id}".`);
  return row;
}

/** Returns list items, with texts truncated and binary content replaced by its type. */
export async function getExampleListItems(
  context: HasExperiment & HasSelection,
  rows: ArrayLike<number>,
  excerptTerm?: SearchTerm,
): Promise<ExampleListItem[]> {
  const examples = await describeRows(context, rows, excerptTerm ? undefined : SNIPPET_LENGTH);
  return examples.map((example) => {
    const binary = detectBinaryKind(example.text);
    if (binary) return { ...example, text: `${binary}, ${example.id}` };
    return excerptTerm ? { ...example, text: createExcerpt(example.text, excerptTerm, SNIPPET_LENGTH).text } : example;
  });
}

async function getExactListItems(context: HasExperiment & HasSelection, rows: Rows): Promise<ExampleListItem[]> {
  const examples = await describeRows(context, rows);
  if (context.dataset.models.length === 0) return examples;
  const fields = { gold: context.dataset.fields.gold, prediction: context.outcomes.fields.prediction };
  for (const key of ["gold", "prediction"] as const) {
    const field = await fields[key]?.();
    if (field?.kind === "number") for (const example of examples) [example[key]] = getFieldValues(field, example.row);
  }
  return examples;
}

export async function getExampleDetails(
  context: HasExperiment & HasSelection,
  rows: ArrayLike<number>,
): Promise<ExampleDetail[]> {
  const { examples } = context.dataset;
  const [described, taggedRanges, cells] = await Promise.all([
    describeRows(context, rows),
    examples.taggedRanges(rows),
    examples.cells(rows),
  ]);
  return described.map((example, index) => ({
    ...example,
    taggedRanges: taggedRanges[index],
    metadata: examples.metadata.map((column, position) => ({ ...column, value: cells[index][position] })),
  }));
}

export const exampleCalls = {
  async examples(
    context: HasExperiment & HasSelection & HasQueries,
    { focus, start, count, excerptTerm, isExact }: PageRequest,
  ): Promise<ExamplePage> {
    const rows = await getListRows(context, focus);
    const pageRows = rows.slice(start, start + count);
    return {
      total: rows.length,
      start,
      examples: await (isExact
        ? getExactListItems(context, pageRows)
        : getExampleListItems(context, pageRows, excerptTerm)),
    };
  },

  async example(context: HasExperiment & HasSelection, { id }: { id: string }): Promise<ExampleDetail> {
    const [detail] = await getExampleDetails(context, [await getRowById(context, id)]);
    return detail;
  },

  /** The id that an example has now, which for a row number changes with the order of the rows. Null if it is gone. */
  async findExampleId({ dataset: { examples } }: HasExperiment, identity: ExampleIdentity): Promise<string | null> {
    const [row] = await findRows(examples, [identity]);
    return row < 0 ? null : (await examples.ids([row]))[0];
  },

  exampleLocation({ dataset }: HasExperiment, { row }: { row: number }): Promise<SourceLocation> {
    return dataset.examples.getLocation(row);
  },

  /** Returns the number of examples that `query` selects. Throws an `InputError` if it is invalid. */
  async count(context: HasQueries, { query }: { query: string }): Promise<number> {
    return (await context.select(query)).length;
  },
};
