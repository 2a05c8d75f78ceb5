import { createLazyComponent } from "../../lazy.tsx";
import type { TaskViews } from "../views.ts";

export const constituencyViews: TaskViews = {
  tabs: [
    {
      id: "overview",
      title: "Overview",
      widthRatio: 0.45,
      View: createLazyComponent(async () => (await import("./overview.tsx")).Overview),
    },
  ],
  Document: createLazyComponent(async () => (await import("./document.tsx")).Document),
  orderDescription: "most wrong brackets first",
  listHeightRatio: 0.22,
};
