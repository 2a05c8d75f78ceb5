import { createLazyComponent } from "../../lazy.tsx";
import type { TaskViews } from "../views.ts";

export const regressionViews: TaskViews = {
  tabs: [
    {
      id: "overview",
      title: "Overview",
      View: createLazyComponent(async () => (await import("./overview.tsx")).Overview),
      widthRatio: 0.58,
    },
  ],
  Document: createLazyComponent(async () => (await import("./document.tsx")).Document),
  orderDescription: "largest error first",
  listHeightRatio: 0.5,
};
