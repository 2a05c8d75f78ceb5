import { createLazyComponent } from "../../lazy.tsx";
import type { TaskViews } from "../views.ts";
import { Document } from "./document.tsx";
import { Overview } from "./overview.tsx";

/** `Overview` and `Document` are not lazy: they are mostly components that other tasks share. */
export const classificationViews: TaskViews = {
  tabs: [
    {
      id: "overview",
      title: "Overview",
      View: Overview,
      isApplicable: (_, model) => model !== undefined,
    },
    {
      id: "thresholds",
      title: "Thresholds",
      View: createLazyComponent(async () => (await import("./thresholds/thresholds.tsx")).Thresholds),
      isApplicable: (_, model) => model?.hasScores ?? false,
      widthRatio: 0.72,
      stackedHeightRatio: 0.87,
    },
  ],
  Document,
  orderDescription: "most confident error first",
  orderDescriptionWithoutScores: "errors first",
};
