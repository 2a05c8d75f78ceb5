import type { Task } from "../task.ts";
import type { SpansCalls } from "./dataset.ts";
import { containsSpans } from "./reading/recognise.ts";

export const spans: Task<SpansCalls> = {
  loadSettingsShape: async () => (await import("./settings.ts")).settingsShape,
  scoringSettings: ["strict"],
  recognisesInput: containsSpans,
  read: async (reader) => (await import("./dataset.ts")).readDataset(reader),
};
