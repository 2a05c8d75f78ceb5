import { analysisCalls, analysisTerms } from "../analyses/analyses.ts";
import type { Context, RequestScope, Services } from "../analyses/context.ts";
import { getCorrectedDataset } from "../analyses/notes/corrections.ts";
import { buildSymbolTable } from "../analyses/query-symbol-table.ts";
import { evaluateTerm } from "../analyses/query-terms.ts";
import type { CacheTable } from "../core/collections/memoization.ts";
import { filterRowsByMask, type Mask, type Rows } from "../core/collections/rows.ts";
import { InputError } from "../core/errors.ts";
import { evaluateQuery } from "../core/query/evaluate.ts";
import { parseQuery, type Term } from "../core/query/syntax.ts";
import type { Calls } from "../tasks/task.ts";
import { Cache, type Waiter } from "./cache.ts";
import { type Evaluation, getModelByName } from "./evaluation.ts";
import { runJob } from "./jobs.ts";

const MASK_CACHE_BYTES = 32e6;

const selectionCache: CacheTable<{ scope: RequestScope; source: string; isFilter: boolean }, Promise<Rows>> = {
  maxSize: 8,
  isVolatile: true,
};

/** Returns `services` with the cancellation and progress of `waiters` in place of one request's. */
function shareServices(services: Services, { signal, progress }: Waiter): Services {
  return {
    ...services,
    signal,
    progress,
    runJob: (name, input) => runJob(services.assets, { name, input }, signal, progress),
  };
}

/** Resolves `scope` to its model, its thresholds, and the rows that match its filter. */
export async function createRequestContext(
  evaluation: Evaluation,
  scope: RequestScope,
  requestServices: Services,
): Promise<Context> {
  const { task, reader, cache } = evaluation;
  const dataset = scope.corrected
    ? await getCorrectedDataset(await createRequestContext(evaluation, {}, requestServices))
    : evaluation.dataset;
  const getOutcomes: Context["getOutcomes"] = (name) =>
    evaluation.getOutcomes(getModelByName(dataset, name), scope.thresholds);
  if (scope.model !== undefined) getModelByName(dataset, scope.model);
  // One call may select by the same terms many times, as a report does for each cell of the matrix.
  const requestCache = new Cache();
  const maskCache: CacheTable<string, Promise<Mask>> = {
    maxSize: Math.ceil(MASK_CACHE_BYTES / Math.max(1, dataset.examples.count)),
  };

  /** Returns the rows that `source` selects: of all rows if it is the scope's filter, else of the filtered `rows`. */
  async function selectRows(services: Services, rows: Rows, source: string, isFilter: boolean): Promise<Rows> {
    const query = parseQuery(source);
    if (!query) return rows;
    const { model, thresholds, corrected, filter, filterModel } = scope;
    const appliedFilter = rows === evaluation.rows ? undefined : filter;
    const key = { scope: { model, thresholds, corrected, filter: appliedFilter, filterModel }, source, isFilter };
    const compute = async (waiters: Waiter): Promise<Rows> => {
      // A term's mask does not depend on the filter.
      const context = createContext(shareServices(services, waiters), evaluation.rows);
      const queryScope = { context, vocabulary: context.getQuerySymbols(), rejectsTypos: isFilter };
      const getMask = (term: Term): Promise<Mask> => {
        const serializedTerm = JSON.stringify(term, ["kind", "name", "operator", "value", "text", "isQuoted"]);
        return requestCache.getOrCompute(maskCache, serializedTerm, () => evaluateTerm(queryScope, term), waiters);
      };
      return filterRowsByMask(rows, await evaluateQuery(query, getMask));
    };
    return cache.getOrCompute(selectionCache, key, compute, services);
  }

  function createContext(services: Services, rows: Rows): Context {
    const context: Context = {
      ...services,
      task,
      dataset,
      reader,
      scope,
      getOrCompute: (table, key, compute) =>
        cache.getOrCompute(
          table,
          key,
          (waiters) => compute(createContext(shareServices(services, waiters), rows)),
          services,
        ),
      rows,
      getOutcomes,
      get model() {
        return getModelByName(dataset, scope.model);
      },
      get outcomes() {
        return getOutcomes(context.model.source.name);
      },
      getQuerySymbols: () => buildSymbolTable(context, analysisTerms),
      within: (otherScope) => createRequestContext(evaluation, otherScope, services),
      select: (source = "") => selectRows(services, rows, source, false),
    };
    return context;
  }

  const { filterModel, ...filterScope } = scope;
  if (filterModel !== undefined) {
    const { rows } = await createRequestContext(evaluation, { ...filterScope, model: filterModel }, requestServices);
    return createContext(requestServices, rows);
  }
  return createContext(requestServices, await selectRows(requestServices, evaluation.rows, scope.filter ?? "", true));
}

/** Runs the call `name`, which is the task's or an analysis's. */
export function dispatchCall(context: Context, name: string, input: unknown): unknown {
  const calls: Calls<Context> = { ...analysisCalls, ...context.dataset.calls };
  if (!Object.hasOwn(calls, name)) throw new InputError(`"${name}" does not apply to ${context.task}.`);
  return calls[name](context, input as never);
}
