import * as z from "zod";
import { pathSchema, type SettingsWith } from "../../data/settings.ts";

export const settingsShape = {
  ontology: pathSchema.optional().describe("Concepts: OBO, OWL, a child,parent table, or a WordNet dict directory."),
  similarity: z.enum(["lch", "wup", "path"]).optional().describe("Concepts: Leacock-Chodorow, Wu-Palmer or path."),
};

export type ConceptsSettings = SettingsWith<typeof settingsShape>;
