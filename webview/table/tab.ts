import { TABLE_TAB } from "../../src/core/query/table-sort.ts";
import { createLazyComponent } from "../lazy.tsx";
import type { Tab } from "../tasks/views.ts";

export const tableTab: Tab = {
  id: TABLE_TAB,
  title: "Examples",
  View: createLazyComponent(async () => (await import("./table-view.tsx")).TableView),
  listsExamples: true,
  widthRatio: 0.62,
};
