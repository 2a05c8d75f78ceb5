import * as z from "zod";
import { labelSchema, type SettingsWith } from "../../data/settings.ts";

export const settingsShape = {
  noise: z.array(labelSchema).optional().describe("Gold labels that are noise rather than interference."),
};

export type ClassificationSettings = SettingsWith<typeof settingsShape>;
