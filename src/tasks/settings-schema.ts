import { createLazy } from "../core/collections/memoization.ts";
import type { SettingsSchema } from "../data/settings.ts";
import { loadTasks, taskNames } from "./registry.ts";

/** The schema of the experiment file: the common keys and every task's. The editor's JSON schema is generated from it. */
export const loadSettingsSchema = createLazy(async (): Promise<SettingsSchema> => {
  const { createSettingsSchema } = await import("../data/settings.ts");
  const shapes = await Promise.all((await loadTasks()).map(([, task]) => task.loadSettingsShape?.()));
  return createSettingsSchema(taskNames, Object.assign({}, ...shapes));
});
