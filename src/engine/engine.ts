import { join } from "node:path";
import pLimit from "p-limit";
import type { CacheTable } from "../core/collections/memoization.ts";
import { diagnoseError, InputError } from "../core/errors.ts";
import type { Scope } from "../core/view-state.ts";
import { DataCache } from "../data/data-cache.ts";
import { applyMapping } from "../data/experiment.ts";
import type { Reader } from "../data/types.ts";
import type { SourceIndex } from "../sources/types.ts";
import { addReadingOptions, resolveTask } from "../tasks/registry.ts";
import { Evaluation } from "./evaluation.ts";
import { runJob } from "./jobs.ts";
import { loadExperiment } from "./load-experiment.ts";
import { isPartialFileError } from "./partial-files.ts";
import { type Preview, type PreviewInput, previewSettings } from "./preview.ts";
import type {
  CallInput,
  CallName,
  CallResponse,
  EngineEvents,
  EngineOptions,
  LoadOptions,
  LoadResult,
  Progress,
  SourceEdit,
  Summary,
} from "./protocol.ts";
import { createRequestContext, dispatchCall } from "./request-context.ts";

export { taskNames } from "../tasks/registry.ts";

export interface Caller {
  signal?: AbortSignal;
  progress?(progress: Progress): void;
}

const refreshedSourceIndexCache: CacheTable<undefined, Promise<SourceIndex>> = {};

/** An open experiment. Requests are served from the last successful load. */
export class Engine {
  private readonly dataCache: DataCache;
  private currentEvaluation?: Evaluation;
  private sourceIndex?: Promise<SourceIndex>;
  /** Editors' unsaved text, by file. */
  private readonly unsavedTexts = new Map<string, string>();
  private readonly enqueuePreview = pLimit(1);
  private readonly options: EngineOptions;
  private readonly onChange: EngineEvents["changed"];

  constructor(options: EngineOptions, onChange: EngineEvents["changed"] = () => {}) {
    this.options = options;
    this.onChange = onChange;
    this.dataCache = new DataCache({
      allowedDirectories: options.allowedDirectories,
      runInThread: (name, input, signal) => runJob(options.assets, { name, input }, signal),
    });
  }

  /** Reads an experiment file, or data files. It never throws; one load must end before the next starts. */
  async load(files: readonly string[], { partialSince }: LoadOptions = {}): Promise<LoadResult> {
    const result = await this.loadOnce(files, false);
    const canBePartial =
      this.currentEvaluation && partialSince !== undefined && isPartialFileError(result, partialSince);
    return canBePartial ? this.loadOnce(files, true) : result;
  }

  private async loadOnce(files: readonly string[], allowsPartialFiles: boolean): Promise<LoadResult> {
    let reader: Reader | undefined;
    const createResult = (result: Pick<LoadResult, "summary" | "diagnostic">): LoadResult => {
      const paths = [...new Set([...files, ...(reader?.paths ?? [])])];
      if (!reader) return { paths, ...result };
      const { file, directory, settings } = reader.experiment;
      return { paths, experiment: { file, directory, settings }, ...result };
    };
    try {
      const { allowedDirectories, override } = this.options;
      const experiment = { ...(await loadExperiment(files, allowedDirectories)), allowsPartialFiles };
      const mappedExperiment = override ? applyMapping(experiment, override.mapping, override.model) : experiment;
      reader = this.dataCache.createReader(await addReadingOptions(mappedExperiment));
      return createResult({ summary: await this.evaluate(reader) });
    } catch (error) {
      await reader?.close();
      return createResult({ diagnostic: diagnoseError(error) });
    }
  }

  private async evaluate(reader: Reader): Promise<Summary> {
    // These are read when first needed, but watched from the start.
    const { models, settings } = reader.experiment;
    const lazyPaths = models.flatMap(({ features, contributions, weights, train }) => [
      features,
      contributions,
      weights,
      train,
    ]);
    for (const path of [...lazyPaths, settings.topics?.theta, settings.topics?.phi]) if (path) reader.locate(path);
    const evaluation = await readEvaluation(reader);
    const summary = evaluation.getSummary();
    const previous = this.currentEvaluation;
    this.currentEvaluation = evaluation;
    await previous?.release();
    return summary;
  }

  /** Previews run one at a time, so that those cancelled while they wait cost nothing. */
  private runPreview(input: PreviewInput, signal?: AbortSignal): Promise<Preview> {
    return this.enqueuePreview(() => {
      signal?.throwIfAborted();
      return previewSettings(input, {
        dataCache: this.dataCache,
        allowedDirectories: this.options.allowedDirectories,
        loadedRoles: this.currentEvaluation?.dataset.roles,
        summarize: async (reader) => (await readEvaluation(reader)).getSummary(),
      });
    });
  }

  async sendRequest<Name extends CallName>(
    name: Name,
    scope: Scope,
    input: CallInput<Name>,
    caller: Caller = {},
  ): Promise<CallResponse<Name>> {
    if (name === "previewSettings")
      return (await this.runPreview(input as PreviewInput, caller.signal)) as CallResponse<Name>;
    const evaluation = this.currentEvaluation;
    if (!evaluation) throw new InputError("No experiment is loaded.");
    const { assets, storage } = this.options;
    const { signal = new AbortController().signal, progress = () => {} } = caller;
    evaluation.retain();
    try {
      const context = await createRequestContext(evaluation, scope, {
        assets,
        storage,
        signal,
        progress,
        sources: () => this.getSourceIndex(evaluation),
        runJob: (job, jobInput) => runJob(assets, { name: job, input: jobInput }, signal, progress),
        changed: () => {
          evaluation.cache.clearVolatile();
          this.onChange("results");
        },
      });
      signal.throwIfAborted();
      return (await dispatchCall(context, name, input)) as CallResponse<Name>;
    } finally {
      await evaluation.release();
    }
  }

  /** The index is retained across loads, and refreshed once per load to find changed files. */
  private getSourceIndex({ cache, reader }: Evaluation): Promise<SourceIndex> {
    this.sourceIndex ??= import("../sources/source-index.ts").then(({ createSourceIndex }) =>
      createSourceIndex(join(this.options.assets, "grammars")),
    );
    const indexPromise = this.sourceIndex;
    return cache.getOrCompute(refreshedSourceIndexCache, undefined, async () => {
      const index = await indexPromise;
      const { directory, settings } = reader.experiment;
      const { workspace, allowedDirectories } = this.options;
      await index.refresh({ directory, globs: settings.sources, workspace, allowedDirectories });
      for (const [file, text] of this.unsavedTexts) await index.edit(file, text);
      return index;
    });
  }

  async editSources(edits: readonly SourceEdit[]): Promise<void> {
    for (const { file, text } of edits) {
      if (text === undefined) this.unsavedTexts.delete(file);
      else this.unsavedTexts.set(file, text);
    }
    const evaluation = this.currentEvaluation;
    if (!evaluation || !this.sourceIndex) return;

    const { revision } = await this.sourceIndex;
    const index = await this.getSourceIndex(evaluation);
    for (const { file, text } of edits) {
      // A file that is not in the index may be a new source file, so the index must be refreshed.
      if (!(await index.edit(file, text)) && text === undefined)
        evaluation.cache.delete(refreshedSourceIndexCache, undefined);
    }
    await this.getSourceIndex(evaluation);
    if (index.revision === revision) return;
    evaluation.cache.clearVolatile();
    this.onChange("sources");
  }

  async close(): Promise<void> {
    await this.currentEvaluation?.release();
    this.currentEvaluation = undefined;
    await this.dataCache.close();
  }
}

async function readEvaluation(reader: Reader): Promise<Evaluation> {
  const [name, task] = await resolveTask(reader);
  return new Evaluation(name, await task.read(reader), reader);
}
