import { createLazyComponent } from "../lazy.tsx";
import type { Tab } from "../tasks/views.ts";

export const compareTab: Tab = {
  id: "compare",
  title: "Compare",
  View: createLazyComponent(async () => (await import("./compare-view.tsx")).CompareView),
  isApplicable: ({ models }) => models.length > 0,
  widthRatio: 0.56,
};
