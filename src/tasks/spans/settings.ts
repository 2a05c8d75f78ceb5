import * as z from "zod";
import type { SettingsWith } from "../../data/settings.ts";

export const settingsShape = {
  strict: z.boolean().optional().describe("Spans: drop ill-formed chunks."),
};

export type SpansSettings = SettingsWith<typeof settingsShape>;
