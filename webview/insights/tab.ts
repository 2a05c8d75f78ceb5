import { createLazyComponent } from "../lazy.tsx";
import type { Tab } from "../tasks/views.ts";

export const insightsTab: Tab = {
  id: "insights",
  title: "Insights",
  View: createLazyComponent(async () => (await import("./insights.tsx")).Insights),
  isApplicable: (_, model) => model !== undefined,
};
