import { lazy } from "../../lazy.tsx";
import type { TaskViews } from "../views.ts";

export const spansViews: TaskViews = {
  tabs: [{ id: "overview", title: "Overview", View: lazy(async () => (await import("./overview.tsx")).Overview) }],
  Document: lazy(async () => (await import("./document.tsx")).Document),
  order: "most wrong spans first",
  listShare: 0.28,
};
