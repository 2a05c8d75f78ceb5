import type { Task } from "../task.ts";
import type { CoreferenceCalls } from "./calls.ts";
import { isCoreference } from "./reading/recognise.ts";

export const coreference: Task<CoreferenceCalls> = {
  loadSettingsShape: async () => (await import("./settings.ts")).settingsShape,
  scoringSettings: ["singletons"],
  recognisesInput: isCoreference,
  read: async (reader) => (await import("./dataset.ts")).readDataset(reader),
};
