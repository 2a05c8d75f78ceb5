import type { TaskName } from "../src/engine/protocol.ts";
import { compareTab } from "./comparison/tab.ts";
import { featuresTab } from "./features/tab.ts";
import { insightsTab } from "./insights/tab.ts";
import { runsTab } from "./runs/tab.ts";
import { tableTab } from "./table/tab.ts";
import { taskViews } from "./tasks/tasks.ts";
import type { Tab } from "./tasks/views.ts";
import { topicsTab } from "./topics/tab.ts";
import { wordsTab } from "./words/tab.ts";

/** The tabs that work for every task. */
const commonTabs: readonly Tab[] = [wordsTab, tableTab, compareTab, featuresTab, insightsTab, topicsTab, runsTab];

/** The task's tabs, then the common tabs that none of them replaces. */
export function getTabs(task: TaskName): Tab[] {
  const { tabs } = taskViews[task];
  return [...tabs, ...commonTabs.filter((common) => !tabs.some(({ id }) => id === common.id))];
}
