import { createLazyComponent } from "../../lazy.tsx";
import type { TaskViews } from "../views.ts";

export const coreferenceViews: TaskViews = {
  tabs: [
    {
      id: "overview",
      title: "Overview",
      View: createLazyComponent(async () => (await import("./overview.tsx")).Overview),
      isApplicable: (_, model) => model !== undefined,
      widthRatio: 0.46,
    },
    {
      id: "documents",
      title: "Documents",
      View: createLazyComponent(async () => (await import("./documents.tsx")).Documents),
      isApplicable: (_, model) => model !== undefined,
      listsExamples: true,
      widthRatio: 0.32,
    },
  ],
  Document: createLazyComponent(async () => (await import("./document.tsx")).Document),
  orderDescription: "lowest CoNLL F1 first",
  hasTitles: true,
  scoreDisplayFormat: "fraction",
  listHeightRatio: 0.2,
};
