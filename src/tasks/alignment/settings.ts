import * as z from "zod";
import type { SettingsWith } from "../../data/settings.ts";

export const settingsShape = {
  linkBase: z.literal([0, 1]).optional().describe("Alignment: 1 if the gold's words count from 1."),
};

export type AlignmentSettings = SettingsWith<typeof settingsShape>;
