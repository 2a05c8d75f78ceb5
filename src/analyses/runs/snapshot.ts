import type { CacheTable } from "../../core/collections/memoization.ts";
import type { Mask } from "../../core/collections/rows.ts";
import { WRONG } from "../../core/metrics/counts.ts";
import { countOccurrences, getIdHashes, getInputHashes, type RowHashes } from "../../data/identity.ts";
import type { Outcomes } from "../../tasks/task.ts";
import type { AnalysisContext, HasCache, HasExperiment, HasSelection } from "../context.ts";
import { yieldToEventLoop } from "../event-loop.ts";
import { computeResamples, hashString, type Resamples } from "./resampling.ts";

/** Beside ids, input hashes serve only after the id column changes. Above this count they cost too much time and space. */
const MAX_DOUBLY_IDENTIFIED_EXAMPLES = 100_000;

/** The examples of a result. */
export interface TestSet {
  idColumn?: string;
  idHashes?: RowHashes;
  /** True if the ids count up from 0 or 1 in a run of format 1, which stored row numbers as ids. */
  idsMayBeRowNumbers?: boolean;
  inputHashes?: RowHashes;
  /** A hash of each example's gold, to notice a change in the test set. */
  gold: Int32Array;
}

/** All that a later run needs of this one to say what changed. */
export interface Snapshot extends TestSet {
  /** The sum of the hashes by which the bootstrap grouped the examples. Resamples are paired only if it is equal. */
  groupingChecksum: number;
  models: ModelSnapshot[];
}

/** How a model did on each example. */
export interface ModelOutcomes {
  name: string;
  outcomeCodes: Uint8Array;
  missing?: Mask;
  /** By row, for a task whose units are smaller than examples. */
  mistakes?: Record<number, readonly string[]>;
  labelling?: { labels: readonly string[]; predicted: Int32Array };
  /** The predictions, where they are numbers. */
  estimates?: Float64Array;
}

export interface ModelSnapshot extends ModelOutcomes {
  resamples: Resamples;
}

interface CacheKey {
  model?: string;
  isCorrected: boolean;
}

const testSetCache: CacheTable<CacheKey, Promise<TestSet>> = {};
const modelOutcomesCache: CacheTable<CacheKey, ModelOutcomes> = {};
const resamplesCache: CacheTable<CacheKey, Promise<Resamples>> = {};
const groupingHashesCache: CacheTable<undefined, Promise<Int32Array>> = {};

/** Corrections change the gold, so they are part of each cache key here. Unsaved thresholds must not be in the scope. */
function getCacheKey({ scope }: HasSelection, model?: string): CacheKey {
  return { model, isCorrected: Boolean(scope.corrected) };
}

export function getTestSet(context: AnalysisContext): Promise<TestSet> {
  return context.getOrCompute(testSetCache, getCacheKey(context), async (shared) => {
    const { examples } = shared.dataset;
    const idHashes = await getIdHashes(examples);
    await yieldToEventLoop();
    const needsInputs = !idHashes || examples.count <= MAX_DOUBLY_IDENTIFIED_EXAMPLES;
    const inputHashes = needsInputs ? await getInputHashes(examples) : undefined;
    return { idColumn: examples.idColumn, idHashes, inputHashes, gold: await hashGold(shared) };
  });
}

export function getModelOutcomes(context: HasSelection & HasCache, name: string): ModelOutcomes {
  return context.getOrCompute(modelOutcomesCache, getCacheKey(context, name), (shared) => {
    const outcomes = shared.getOutcomes(name);
    const { outcomeCodes, missing, labelling, estimates } = outcomes;
    return {
      name,
      outcomeCodes,
      missing,
      mistakes: listMistakes(outcomes),
      labelling: labelling && { labels: labelling.labels, predicted: labelling.predicted },
      estimates: estimates?.predicted,
    };
  });
}

export async function getGroupingChecksum(context: HasExperiment & HasCache): Promise<number> {
  return (await getGroupingHashes(context)).reduce((total, hash) => (total + hash) | 0, 0);
}

export function getResamples(context: AnalysisContext, name: string): Promise<Resamples> {
  return context.getOrCompute(resamplesCache, getCacheKey(context, name), async (shared) =>
    computeResamples(shared.getOutcomes(name), shared.dataset.metrics, await getGroupingHashes(shared)),
  );
}

/** The context must have no filter. */
export async function createSnapshot(context: AnalysisContext): Promise<Snapshot> {
  const models: ModelSnapshot[] = [];
  for (const { source } of context.dataset.models) {
    // Other requests may be pending.
    await yieldToEventLoop();
    models.push({
      ...getModelOutcomes(context, source.name),
      resamples: await getResamples(context, source.name),
    });
  }
  return { ...(await getTestSet(context)), groupingChecksum: await getGroupingChecksum(context), models };
}

function getGroupingHashes(context: HasExperiment & HasCache): Promise<Int32Array> {
  return context.getOrCompute(groupingHashesCache, undefined, async ({ dataset: { examples } }) => {
    const hashes = new Int32Array(examples.count);
    if (examples.idColumn !== undefined) {
      const ids = await examples.ids();
      await yieldToEventLoop();
      return hashes.map((_, row) => hashString(ids[row]));
    }
    const inputHashes = await getInputHashes(examples);
    const occurrences = countOccurrences(inputHashes);
    return hashes.map(
      (_, row) => inputHashes[2 * row] + (occurrences[row] > 1 ? hashString(String(occurrences[row])) : 0),
    );
  });
}

function listMistakes(outcomes: Outcomes): ModelOutcomes["mistakes"] {
  if (!outcomes.mistakes) return undefined;
  const byRow: Record<number, readonly string[]> = {};
  outcomes.outcomeCodes.forEach((outcomeCode, row) => {
    if (outcomeCode === WRONG) byRow[row] = outcomes.mistakes?.(row) ?? [];
  });
  return byRow;
}

async function hashGold({ dataset: { examples, fields, getGoldKey } }: HasExperiment): Promise<Int32Array> {
  const hashes = new Int32Array(examples.count);
  if (getGoldKey) return hashes.map((_, row) => hashString(getGoldKey(row)));
  const field = await fields.gold();
  if ("numbers" in field) return hashes.map((_, row) => hashString(String(field.numbers[row])));
  const hashByCode = field.values.map(hashString);
  if (field.kind === "category") return field.codes.map((code) => hashByCode[code] ?? 0);
  for (let row = 0; row < hashes.length; row++) {
    for (let entry = field.offsets[row]; entry < field.offsets[row + 1]; entry++)
      hashes[row] += hashByCode[field.codes[entry]];
  }
  return hashes;
}
