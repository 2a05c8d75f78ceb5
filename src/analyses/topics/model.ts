import type { CacheTable } from "../../core/collections/memoization.ts";
import { InputError } from "../../core/errors.ts";
import type { Categories } from "../../core/query/field.ts";
import { quoteValue } from "../../data/message-format.ts";
import type { HasCache, HasExperiment, HasJobs, HasStorage } from "../context.ts";
import { getTermCounts, getTopicSettings, getTopicTextColumn } from "./corpus.ts";
import type { Fit, FitRequest } from "./fitting.ts";
import { readPhi, readTheta } from "./imported.ts";
import { computeTermDistributions, type Keyword, rankKeywords } from "./keywords.ts";
import { fitInThreads } from "./parallel-fit.ts";
import { FitStore } from "./store.ts";
import type { TermCounts } from "./terms.ts";

const DEFAULT_COUNT = 10;
/** Documents times topics. */
const MAX_THETA_SIZE = 250_000_000;

export type Proportions = Float32Array | Float64Array;

export interface Topics {
  /** Each document's largest topic. The values are the topics' names, as the user has them. */
  field: { kind: "category" } & Categories;
  /** The names before any renaming: a column's, or a fitted topic's first keywords. */
  originalNames: readonly string[];
  theta: readonly Proportions[];
  phi: readonly Float64Array[];
  keywords: readonly Keyword[][];
  terms: TermCounts;
}

const importedTopicsCache: CacheTable<undefined, Promise<Topics>> = {};
const storedTopicsCache: CacheTable<undefined, Promise<Topics | undefined>> = {};
const fittedTopicsCache: CacheTable<undefined, Promise<Topics>> = {};
/** `topics` is set when a fit ends, so that `getAvailableTopics` never waits for one. */
const finishedFitCache: CacheTable<undefined, { topics?: Topics }> = {};

/** The experiment's topics: imported, stored by an earlier fit, or fitted now. */
export async function getTopics(context: HasExperiment & HasCache & HasJobs & HasStorage): Promise<Topics> {
  return (await getAvailableTopics(context)) ?? context.getOrCompute(fittedTopicsCache, undefined, fitAndStore);
}

/** Returns the topics if they are available without fitting. */
export async function getAvailableTopics(
  context: HasExperiment & HasCache & HasJobs & HasStorage,
): Promise<Topics | undefined> {
  const { theta, phi } = getTopicSettings(context);
  if (theta !== undefined || phi !== undefined)
    return context.getOrCompute(importedTopicsCache, undefined, importTopics);
  return getFinishedFit(context).topics ?? context.getOrCompute(storedTopicsCache, undefined, readStoredTopics);
}

function getFinishedFit(context: HasCache): { topics?: Topics } {
  return context.getOrCompute(finishedFitCache, undefined, () => ({}));
}

async function fitAndStore(context: HasExperiment & HasCache & HasJobs & HasStorage): Promise<Topics> {
  const { request, terms } = await createFitRequest(context);
  const fit = await fitInThreads(context, request);
  const topics = createFittedTopics(context, terms, fit);
  if (context.storage) await new FitStore(context.storage).write(request, fit);
  getFinishedFit(context).topics = topics;
  context.changed();
  return topics;
}

async function readStoredTopics(context: HasExperiment & HasCache & HasJobs & HasStorage): Promise<Topics | undefined> {
  const store = context.storage ? new FitStore(context.storage) : undefined;
  if (!store || (await store.isEmpty())) return undefined;
  const { request, terms } = await createFitRequest(context);
  const fit = await store.read(request);
  return fit && createFittedTopics(context, terms, fit);
}

async function createFitRequest(
  context: HasExperiment & HasCache & HasJobs,
): Promise<{ request: FitRequest; terms: TermCounts }> {
  const { method = "lda", count = DEFAULT_COUNT, seed = 0 } = getTopicSettings(context);
  const { file, settings } = context.reader.experiment;
  const maxCount = Math.floor(MAX_THETA_SIZE / context.dataset.examples.count);
  if (count > maxCount) {
    throw new InputError(`${settings.examples}: so many documents can have at most ${maxCount} topics, not ${count}.`, {
      file,
    });
  }
  const terms = await getTermCounts(context, getTopicTextColumn(context));
  if (terms.names.length < 2) {
    const reason = "too few words recur in its texts to find topics, once numbers and stop words are left out.";
    throw new InputError(`${settings.examples}: ${reason}`, { file });
  }
  return { request: { terms, method, count: Math.min(count, terms.names.length), seed }, terms };
}

function createFittedTopics(context: HasExperiment, terms: TermCounts, { theta, phi }: Fit): Topics {
  const keywords = rankKeywords(phi, terms.names);
  const originalNames: string[] = [];
  for (const list of keywords) {
    const words = list.map(({ text }) => text);
    const names = [2, 3].map((length) => words.slice(0, length).join("-"));
    originalNames.push(
      names.find((name) => !originalNames.includes(name)) ?? `${names[0]}-${originalNames.length + 1}`,
    );
  }
  return {
    field: createTopicField(context, originalNames, findLargestTopics(theta)),
    originalNames,
    theta,
    phi,
    keywords,
    terms,
  };
}

async function importTopics(context: HasExperiment & HasCache & HasJobs): Promise<Topics> {
  const settings = getTopicSettings(context);
  if (settings.theta === undefined) {
    const message = '"topics" has a "phi" but no "theta", the table of each document\'s topics.';
    throw new InputError(message, { file: context.reader.experiment.file });
  }
  const { names, theta } = await readTheta(context, settings.theta);
  const importedPhi = settings.phi === undefined ? undefined : await readPhi(context, settings.phi, names);
  const terms = await getTermCounts(context, getTopicTextColumn(context), { vocabulary: importedPhi?.words });
  const field = createTopicField(context, names, findLargestTopics(theta));
  const phi = importedPhi?.phi ?? computeTermDistributions(terms, field.codes, names.length);
  return {
    field,
    originalNames: names,
    theta,
    phi,
    keywords: rankKeywords(phi, importedPhi?.words ?? terms.names),
    terms,
  };
}

function findLargestTopics(theta: readonly Proportions[]): Int32Array {
  const codes = new Int32Array(theta[0]?.length).fill(-1);
  const largest = new Float64Array(codes.length);
  theta.forEach((proportions, topic) => {
    for (let row = 0; row < codes.length; row++) {
      if (proportions[row] <= largest[row]) continue;
      largest[row] = proportions[row];
      codes[row] = topic;
    }
  });
  return codes;
}

/** A query may use a topic's original name after it has been renamed. */
function createTopicField(
  context: HasExperiment,
  originalNames: readonly string[],
  codes: Int32Array,
): Topics["field"] {
  const renamed = new Map(Object.entries(getTopicSettings(context).names ?? {}));
  const values = originalNames.map((name) => (renamed.get(name)?.trim() || name).normalize());
  const repeated = values.find((name, topic) => values.indexOf(name) < topic);
  if (repeated !== undefined) {
    throw new InputError(`"topics": two topics are named ${quoteValue(repeated)}.`, {
      file: context.reader.experiment.file,
    });
  }
  const codeByName = new Map(originalNames.map((name, code) => [name, code]));
  return { kind: "category", codes, values, getCode: (name) => codeByName.get(name) };
}
