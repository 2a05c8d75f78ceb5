import { createLazyComponent } from "../lazy.tsx";
import type { Tab } from "../tasks/views.ts";

export const featuresTab: Tab = {
  id: "features",
  title: "Features",
  View: createLazyComponent(async () => (await import("./features.tsx")).Features),
  isApplicable: ({ models }) => models.some(({ hasFeatures }) => hasFeatures),
};
