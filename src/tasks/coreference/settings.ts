import * as z from "zod";
import type { SettingsWith } from "../../data/settings.ts";

export const settingsShape = {
  singletons: z.boolean().optional().describe("Coreference: false drops entities of one mention."),
};

export type CoreferenceSettings = SettingsWith<typeof settingsShape>;
