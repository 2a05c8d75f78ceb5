import { boolean, number, object, optional, record, string, union, type ZodMiniType } from "zod/mini";
import type { ViewJson } from "./view.ts";

/** A view as an experiment file or a link stores it. Keys that a later release adds are dropped, not rejected. */
export const viewSchema: ZodMiniType<ViewJson> = object({
  tab: optional(string()),
  model: optional(string()),
  filter: optional(string()),
  focus: optional(string()),
  example: optional(string()),
  corrected: optional(boolean()),
  thresholds: optional(record(string(), record(string(), number()))),
  options: optional(record(string(), union([string(), number(), boolean()]))),
});
