import { createLazyComponent } from "../../lazy.tsx";
import type { TaskViews } from "../views.ts";

export const multilabelViews: TaskViews = {
  tabs: [
    {
      id: "overview",
      title: "Overview",
      View: createLazyComponent(async () => (await import("./overview.tsx")).Overview),
    },
  ],
  Document: createLazyComponent(async () => (await import("./document.tsx")).Document),
  orderDescription: "most wrong labels first",
  listHeightRatio: 0.45,
};
