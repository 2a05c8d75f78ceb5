import type { Rows } from "../../core/collections/rows.ts";
import { sortRows } from "../../core/collections/sorting.ts";
import { createErrorsQuery } from "../../core/query/build.ts";
import type { ModelRecording } from "../../core/recording.ts";
import { removeQuotes } from "../../core/redaction.ts";
import { comparisonCalls } from "../comparison/calls.ts";
import type { HasExperiment, HasProgress, HasQueries, HasSelection } from "../context.ts";
import { yieldToEventLoop } from "../event-loop.ts";
import {
  type ExampleDetail,
  type ExampleListItem,
  getExampleDetails,
  getExampleListItems,
  getListRows,
} from "../examples.ts";
import { scoringCalls } from "../scoring.ts";
import type { Disclosure } from "./disclosure.ts";
import { recordExample } from "./example-recording.ts";
import { getByteLength, type RecordedEntry, type RecordingContext, ReplyRecorder } from "./reply-recorder.ts";
import { recordTopics, type TopicRecording } from "./topic-recording.ts";

const MAX_LINKS = 500;
/** Examples are fetched this many at a time, since a large table responds for many as quickly as for one. */
const BATCH_SIZE = 200;

export interface RecordingLimits {
  maxExamples: number;
  maxBytes: number;
  /** Whether embedded examples may exceed `maxBytes`, because the user gave their number. */
  isExampleCountExact: boolean;
}

/** A list's real length, and its first rows. */
interface RowList {
  query?: string;
  total: number;
  rows: Rows;
}

/** Records what the first tab requests for one model, and then examples from each of its lists in turn. */
export async function recordModel(
  context: RecordingContext,
  disclosure: Disclosure,
  limits: RecordingLimits,
): Promise<ModelRecording<ExampleListItem>> {
  const recorder = new ReplyRecorder(context, disclosure);
  const { models } = context.dataset;
  const model = models.length > 0 ? context.model.source.name : undefined;
  const recording: ModelRecording<ExampleListItem> = { model, replies: [], examples: [], lists: [] };
  let remainingBytes = limits.maxBytes;
  const tryReserve = (byteLength: number): boolean => {
    if (byteLength > remainingBytes) return false;
    remainingBytes -= byteLength;
    return true;
  };

  const { entries, topics } = await recordOverview(recorder);
  for (const entry of entries) {
    const tooLarge: RecordedEntry = [entry[0], { diagnostic: { message: "This is too large for a report." } }];
    recording.replies.push(tryReserve(getByteLength(entry)) ? entry : tooLarge);
  }

  // A query can quote the data, and a report without examples has nothing to list.
  const links = disclosure === "none" ? [] : getLinks(context, topics);
  const lists = (await selectLists(context, links, limits.maxExamples)).filter(
    ({ query, total }) => query === undefined || tryReserve(getByteLength({ query, total, indexes: [] })),
  );
  recording.lists = lists.map(({ query, total }) => ({ query, total, indexes: [] }));
  if (limits.isExampleCountExact) remainingBytes = Infinity;

  const listCounts = new Uint16Array(context.dataset.examples.count);
  for (const { rows } of lists) for (const row of rows) listCounts[row]++;
  const indexByRow = new Map<number, number>();
  const exampleBudget = remainingBytes;
  for await (const [listItem, detail] of fetchExamples(context, interleaveLists(lists, limits.maxExamples))) {
    const index = recording.examples.length;
    const replies = topics ? [await topics.createExampleEntry(listItem.row)] : [];
    let byteLength = getByteLength([listItem, replies]) + listCounts[listItem.row] * getByteLength(index);
    for await (const entry of recordExample(recorder, detail)) {
      replies.push(entry);
      byteLength += getByteLength(entry);
      if (byteLength > remainingBytes) break;
    }
    if (tryReserve(byteLength)) {
      indexByRow.set(listItem.row, index);
      recording.examples.push(listItem);
      for (const entry of replies) recording.replies.push(entry);
    } else if (remainingBytes < exampleBudget / 2) {
      // With more of the budget left, only this example is too large, and later ones may fit.
      break;
    }
  }
  lists.forEach(({ rows }, listIndex) => {
    recording.lists[listIndex].indexes = [...rows].flatMap((row) => indexByRow.get(row) ?? []);
  });
  return recording;
}

/** A task's responses are recorded through their text schemas. The others hold only metric keys and numbers. */
async function recordOverview(recorder: ReplyRecorder): Promise<{ entries: RecordedEntry[]; topics?: TopicRecording }> {
  const { context, disclosure } = recorder;
  const { recorded, models } = context.dataset;
  const entries = [await recorder.createEntry("summaryMetrics", undefined, () => scoringCalls.summaryMetrics(context))];
  if (models.length > 0) {
    entries.push(await recorder.createEntry("slowMetrics", undefined, () => scoringCalls.slowMetrics(context)));
    for (const [name, call] of Object.entries(recorded.overview)) {
      for (const input of call.inputs ?? [undefined]) {
        const entry = await recorder.createTaskEntry(name, input, (response) => {
          const restricted = call.restrictToSelection?.(response) ?? response;
          return disclosure === "none" ? removeQuotes(restricted, call.text) : restricted;
        });
        entries.push(entry);
      }
    }
  }
  let topics: TopicRecording | undefined;
  for (const { name, input } of recorded.analyses?.(context) ?? []) {
    if (name === "topics") topics = await recordTopics(recorder);
    else {
      const getResponse = (): unknown =>
        name === "pairedBootstrap"
          ? comparisonCalls.pairedBootstrap(context, input)
          : comparisonCalls.intervals(context);
      entries.push(await recorder.createEntry(name, input, getResponse));
    }
  }
  return { entries: [...entries, ...(topics?.entries ?? [])], topics };
}

/** Pairs of a query in the engine and the same query in the report. */
function getLinks(context: HasExperiment & HasSelection, topics: TopicRecording | undefined): [string, string][] {
  const { recorded, models } = context.dataset;
  const queries =
    models.length > 0 ? [createErrorsQuery(context.model.source.name), ...(recorded.links?.(context) ?? [])] : [];
  const links = new Map([
    ...queries.slice(0, MAX_LINKS).map((query) => [query, query] as const),
    ...(topics?.links ?? []),
  ]);
  return [...links];
}

/** The whole list, and then each link's. Sorting a few rows by their ranks in it avoids a pass over all rows for each. */
async function selectLists(
  context: HasExperiment & HasSelection & HasQueries & HasProgress,
  links: [string, string][],
  maxRows: number,
): Promise<RowList[]> {
  const allRows = await getListRows(context, undefined);
  const ranks = new Float64Array(context.dataset.examples.count);
  for (let rank = 0; rank < allRows.length; rank++) ranks[allRows[rank]] = rank;
  const lists: RowList[] = [{ total: allRows.length, rows: allRows.slice(0, maxRows) }];
  for (const [engineQuery, query] of links) {
    const rows = await context.select(engineQuery);
    lists.push({ query, total: rows.length, rows: sortRows(rows, ranks).slice(0, maxRows) });
    await yieldToEventLoop(context);
  }
  return lists;
}

/** Up to `maxRows` rows: the first of each list, then the second of each, and so on. */
function interleaveLists(lists: readonly RowList[], maxRows: number): number[] {
  const result = new Set<number>();
  for (let depth = 0; result.size < maxRows && lists.some(({ rows }) => depth < rows.length); depth++) {
    for (const { rows } of lists) if (depth < rows.length) result.add(rows[depth]);
  }
  return [...result].slice(0, maxRows);
}

async function* fetchExamples(
  context: HasExperiment & HasSelection & HasProgress,
  rows: number[],
): AsyncIterable<[ExampleListItem, ExampleDetail]> {
  for (let start = 0; start < rows.length; start += BATCH_SIZE) {
    context.progress({ message: "Writing the report", fraction: start / rows.length });
    await yieldToEventLoop(context);
    const batch = rows.slice(start, start + BATCH_SIZE);
    const [listItems, details] = await Promise.all([
      getExampleListItems(context, batch),
      getExampleDetails(context, batch),
    ]);
    for (const [index, example] of listItems.entries()) yield [example, details[index]];
  }
}
