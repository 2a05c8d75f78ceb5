import { createLazyComponent } from "../lazy.tsx";
import type { Tab } from "../tasks/views.ts";

export const runsTab: Tab = {
  id: "runs",
  title: "Runs",
  View: createLazyComponent(async () => (await import("./runs.tsx")).Runs),
  isApplicable: (_, model) => model !== undefined,
};
