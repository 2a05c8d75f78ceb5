import { lazy } from "../../lazy.tsx";
import type { TaskViews } from "../views.ts";

export const alignmentViews: TaskViews = {
  tabs: [
    {
      id: "overview",
      title: "Overview",
      share: 0.42,
      View: lazy(async () => (await import("./overview.tsx")).Overview),
    },
  ],
  Document: lazy(async () => (await import("./document.tsx")).Document),
  order: "most wrong links first",
  listShare: 0.22,
};
