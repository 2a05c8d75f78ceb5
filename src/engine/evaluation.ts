import { createSummary, type Summary } from "../analyses/summary.ts";
import { getOrInsertComputed, LruCache } from "../core/collections/memoization.ts";
import { createRowRange, type Rows } from "../core/collections/rows.ts";
import { InputError } from "../core/errors.ts";
import type { Thresholds } from "../core/view-state.ts";
import type { Reader } from "../data/types.ts";
import type { TaskName } from "../tasks/registry.ts";
import type { Dataset, Model, Outcomes } from "../tasks/task.ts";
import { Cache } from "./cache.ts";

/** One load of an experiment, with the values computed from it. */
export class Evaluation {
  readonly rows: Rows;
  readonly cache = new Cache();
  private readonly outcomesCache = new WeakMap<Model, LruCache<string, Outcomes>>();
  private referenceCount = 1;
  readonly task: TaskName;
  readonly dataset: Dataset;
  readonly reader: Reader;

  constructor(task: TaskName, dataset: Dataset, reader: Reader) {
    this.task = task;
    this.dataset = dataset;
    this.reader = reader;
    this.rows = createRowRange(dataset.examples.count);
  }

  /** Adds a reference. The tables stay open until the engine and every active request have called `release`. */
  retain(): void {
    this.referenceCount++;
  }

  async release(): Promise<void> {
    if (--this.referenceCount === 0) await this.reader.close();
  }

  getOutcomes(model: Model, thresholds?: Thresholds): Outcomes {
    const { name } = model.source;
    const selectedThresholds =
      thresholds && Object.hasOwn(thresholds, name) ? thresholds[name] : model.source.thresholds;
    const outcomesByThresholds = getOrInsertComputed(
      this.outcomesCache,
      model,
      () => new LruCache<string, Outcomes>(2),
    );
    return getOrInsertComputed(outcomesByThresholds, JSON.stringify(selectedThresholds ?? {}), () =>
      model.evaluate(selectedThresholds),
    );
  }

  getSummary(): Summary {
    const { task, dataset, reader } = this;
    return createSummary({
      task,
      dataset,
      reader,
      getOutcomes: (name) => this.getOutcomes(getModelByName(dataset, name)),
    });
  }
}

/** Matches `name` exactly, then case-insensitively. Returns the first model if `name` is undefined. */
export function getModelByName({ models }: Dataset, name?: string): Model {
  const model =
    name === undefined
      ? models[0]
      : (models.find(({ source }) => source.name === name) ??
        models.find(({ source }) => source.name.toLowerCase() === name.toLowerCase()));
  if (model) return model;
  if (models.length === 0) throw new InputError("This experiment has no model.");
  throw new InputError(`Unknown model "${name}". Models: ${models.map(({ source }) => source.name).join(", ")}.`);
}
