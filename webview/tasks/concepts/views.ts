import { createLazyComponent } from "../../lazy.tsx";
import type { TaskViews } from "../views.ts";

export const conceptsViews: TaskViews = {
  tabs: [
    {
      id: "overview",
      title: "Overview",
      View: createLazyComponent(async () => (await import("./overview.tsx")).Overview),
      widthRatio: 0.38,
    },
  ],
  Document: createLazyComponent(async () => (await import("./document.tsx")).Document),
  orderDescription: "least similar first",
  listHeightRatio: 0.2,
};
