import type { Task } from "../task.ts";
import type { AlignmentCalls } from "./dataset.ts";
import { isAlignment } from "./reading/recognise.ts";

export const alignment: Task<AlignmentCalls> = {
  loadSettingsShape: async () => (await import("./settings.ts")).settingsShape,
  scoringSettings: ["linkBase"],
  recognisesInput: isAlignment,
  read: async (reader) => (await import("./dataset.ts")).readDataset(reader),
};
