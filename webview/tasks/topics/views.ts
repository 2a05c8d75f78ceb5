import { createLazyComponent } from "../../lazy.tsx";
import { topicsTab } from "../../topics/tab.ts";
import type { TaskViews } from "../views.ts";

export const topicsViews: TaskViews = {
  // The shared Topics tab, moved to the first position.
  tabs: [{ ...topicsTab, isApplicable: undefined, widthRatio: 0.7 }],
  Document: createLazyComponent(async () => (await import("./document.tsx")).Document),
  orderDescription: "in the file's order",
  listHeightRatio: 0.42,
};
