import type { Task } from "../task.ts";
import type { ConceptsCalls } from "./dataset.ts";
import type { ConceptsSettings } from "./settings.ts";

function hasOntology({ ontology }: ConceptsSettings): boolean {
  return ontology !== undefined;
}

export const concepts: Task<ConceptsCalls> = {
  loadSettingsShape: async () => (await import("./settings.ts")).settingsShape,
  scoringSettings: ["similarity"],
  isImpliedBy: hasOntology,
  readingOptions: { hasListCells: true },
  recognisesInput: async ({ experiment }) => hasOntology(experiment.settings),
  read: async (reader) => (await import("./dataset.ts")).readDataset(reader),
};
