import * as z from "zod";
import type { SettingsWith } from "../../data/settings.ts";

export const settingsShape = {
  tolerance: z.number().min(0).optional().describe("Regression: the largest error that counts as right."),
};

export type RegressionSettings = SettingsWith<typeof settingsShape>;
