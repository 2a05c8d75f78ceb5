import { status } from "../connection.ts";
import { createLazyComponent } from "../lazy.tsx";
import type { Tab } from "../tasks/views.ts";

export const topicsTab: Tab = {
  id: "topics",
  title: "Topics",
  widthRatio: 0.62,
  handlesEmptySelection: true,
  View: createLazyComponent(async () => (await import("./topics.tsx")).Topics),
  isApplicable: ({ capabilities, textColumns }) =>
    status.value.experiment?.settings.topics !== undefined || (textColumns.length > 0 && !capabilities.isStructural),
};
