import type { CacheTable } from "../../core/collections/memoization.ts";
import { InputError } from "../../core/errors.ts";
import { findColumn } from "../../data/joining/column-names.ts";
import { formatList, quoteValue } from "../../data/message-format.ts";
import type { TopicSettings } from "../../data/topic-settings.ts";
import type { HasCache, HasExperiment, HasJobs } from "../context.ts";
import { countTerms, type TermCounts, type TermRequest } from "./terms.ts";

/** Counting fewer characters than this takes less time than starting a worker thread. */
const MAX_INLINE_LENGTH = 3_000_000;
/** With more documents than this, phrases are counted only on request. */
const MAX_PRECOUNTED_DOCUMENTS = 100_000;

const termsCache: CacheTable<
  { column?: string; hasPhrases: boolean; hasVocabulary: boolean },
  Promise<TermCounts>
> = {};

export function getTopicSettings({ reader }: HasExperiment): TopicSettings {
  return reader.experiment.settings.topics ?? {};
}

/** The column that topics are found in; undefined for the examples' text. */
export function getTopicTextColumn(context: HasExperiment): string | undefined {
  const { textColumns, metadata } = context.dataset.examples;
  const { file, settings } = context.reader.experiment;
  const { text } = getTopicSettings(context);
  if (text === undefined) {
    if (textColumns.length > 0) return undefined;
    throw new InputError(`${settings.examples}: topics need text, and no column holds any. Name one "text".`, { file });
  }
  const columns = [...textColumns, ...metadata.map(({ name }) => name)];
  const column = findColumn(columns, [text]);
  if (column) return textColumns.length === 1 && column === textColumns[0] ? undefined : column;
  throw new InputError(
    `"topics": ${settings.examples} has no column ${quoteValue(text)}. It has ${formatList(columns)}.`,
    {
      file,
    },
  );
}

export function getTermCounts(
  context: HasExperiment & HasCache & HasJobs,
  column: string | undefined,
  { phrases, vocabulary }: Pick<TermRequest, "phrases" | "vocabulary"> = {},
  usesWorker = false,
): Promise<TermCounts> {
  const key = { column, hasPhrases: Boolean(phrases), hasVocabulary: Boolean(vocabulary) };
  return context.getOrCompute(termsCache, key, async (shared) => {
    shared.progress({ message: phrases ? "Counting phrases" : "Counting words" });
    const texts = await shared.dataset.examples.texts(undefined, { column });
    const request = { texts, phrases, vocabulary, stopWords: getTopicSettings(shared).stopWords };
    return usesWorker || !canCountInline(texts) ? shared.runJob("countTerms", request) : countTerms(request);
  });
}

function canCountInline(texts: readonly string[]): boolean {
  return texts.reduce((length, text) => length + text.length, 0) < MAX_INLINE_LENGTH;
}

/** Counts the phrases in advance if the corpus is small, so that they appear immediately when selected. */
export async function preparePhrases(context: HasExperiment & HasCache & HasJobs): Promise<void> {
  const { examples } = context.dataset;
  const column = getTopicTextColumn(context);
  if (examples.count > MAX_PRECOUNTED_DOCUMENTS || !canCountInline(await examples.texts(undefined, { column }))) return;
  await getTermCounts(context, column, { phrases: true }, true);
}
