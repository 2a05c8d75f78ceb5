// The registry. The task names, the calls' types, the settings keys and the choices of `--task` are derived from it.
import type { Experiment, Reader } from "../data/types.ts";
import type { Task } from "./task.ts";

/** In the order in which they try to recognise the data. The last accepts any data. */
const taskLoaders = {
  concepts: async () => (await import("./concepts/task.ts")).concepts,
  coreference: async () => (await import("./coreference/task.ts")).coreference,
  dependency: async () => (await import("./dependency/task.ts")).dependency,
  constituency: async () => (await import("./constituency/task.ts")).constituency,
  alignment: async () => (await import("./alignment/task.ts")).alignment,
  spans: async () => (await import("./spans/task.ts")).spans,
  clustering: async () => (await import("./clustering/task.ts")).clustering,
  topics: async () => (await import("./topics/task.ts")).topics,
  multilabel: async () => (await import("./multilabel/task.ts")).multilabel,
  regression: async () => (await import("./regression/task.ts")).regression,
  classification: async () => (await import("./classification/task.ts")).classification,
} satisfies Record<string, () => Promise<Task<unknown>>>;

export type TaskName = keyof typeof taskLoaders;

type CallsOf<Name extends TaskName> = NonNullable<Awaited<ReturnType<(typeof taskLoaders)[Name]>>["callTypes"]>;

/** The intersection of every task's calls. A union of functions accepts the intersection of their parameters. */
export type TaskCalls = { [Name in TaskName]: (calls: CallsOf<Name>) => void }[TaskName] extends (
  calls: infer Calls,
) => void
  ? Calls
  : never;

const recognitionOrder = Object.keys(taskLoaders) as TaskName[];

/** In alphabetical order. */
export const taskNames = recognitionOrder.toSorted();

export function loadTask(name: TaskName): Promise<Task<unknown>> {
  return taskLoaders[name]();
}

/** In recognition order. */
export function loadTasks(): Promise<[TaskName, Task<unknown>][]> {
  return Promise.all(recognitionOrder.map(async (name) => [name, await loadTask(name)]));
}

/** Adds what the tasks declare about reading tables. Call it before the experiment's files are read. */
export async function addReadingOptions(experiment: Experiment): Promise<Experiment> {
  const { settings } = experiment;
  const tasks = await loadTasks();
  const selected = tasks.find(([name, task]) =>
    settings.task ? name === settings.task : task.isImpliedBy?.(settings),
  );
  return {
    ...experiment,
    readingOptions: selected?.[1].readingOptions,
    labelColumnsTask: tasks.find(([, task]) => task.readingOptions?.hasLabelColumns)?.[0],
  };
}

/** The task that the settings name or, if they name none, the first that recognises the data. */
export async function resolveTask(reader: Reader): Promise<[TaskName, Task<unknown>]> {
  const configured = reader.experiment.settings.task;
  for (const [name, task] of await loadTasks()) {
    if (configured ? name === configured : await task.recognisesInput(reader)) return [name, task];
  }
  throw new Error(`No task in the registry accepts the experiment (task: ${configured}).`);
}
