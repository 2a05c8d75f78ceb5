import type { Task } from "../task.ts";
import type { ConstituencyCalls } from "./dataset.ts";

/** Matches a bracket nested in the first one. Excludes commas and quotes, which indicate a printed tuple. */
const TREE_START = /^\s*\(\s*(?:[^\s(),'"]+\s*)?\(/;

export const constituency: Task<ConstituencyCalls> = {
  recognisesInput: async (reader) => TREE_START.test(await reader.readHead(reader.experiment.settings.examples)),
  read: async (reader) => (await import("./dataset.ts")).readDataset(reader),
};
