import type { Task } from "../task.ts";
import { isConllu } from "./conllu.ts";
import type { DependencyCalls } from "./dataset.ts";

export const dependency: Task<DependencyCalls> = {
  recognisesInput: async (reader) => isConllu(await reader.readHead(reader.experiment.settings.examples)),
  read: async (reader) => (await import("./dataset.ts")).readDataset(reader),
};
