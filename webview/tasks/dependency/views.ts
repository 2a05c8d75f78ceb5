import { lazy } from "../../lazy.tsx";
import type { TaskViews } from "../views.ts";

export const dependencyViews: TaskViews = {
  tabs: [
    {
      id: "overview",
      title: "Overview",
      share: 0.45,
      View: lazy(async () => (await import("./overview.tsx")).Overview),
    },
  ],
  Document: lazy(async () => (await import("./document.tsx")).Document),
  order: "most wrong arcs first",
  listShare: 0.28,
};
