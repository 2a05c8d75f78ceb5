import { computed } from "@preact/signals";
import type { ComponentProps, JSX } from "preact";
import { connection } from "../connection.ts";
import { handleButtonGroupKeyDown, IconButton } from "../controls.tsx";
import { currentExampleId } from "../examples/current-example.ts";
import { ExampleList } from "../examples/example-list.tsx";
import { ExamplePane } from "../examples/example-pane.tsx";
import { getViewOption, model, navigateView, summary, view } from "../state.ts";
import { getTabs } from "../tabs.ts";
import { taskViews } from "../tasks/tasks.ts";
import type { Tab } from "../tasks/views.ts";
import { EmptySelectionNotice } from "./empty-selection.tsx";
import { Split } from "./panes.tsx";
import { RolesSummary } from "./roles.tsx";
import { isNarrow, requiresOverHalfWidth } from "./width.ts";

const LARGE_SIZE_RATIO = 0.66;

/** An exported report has responses for the first tab only. */
const tabs = computed(() =>
  getTabs(summary.value.task)
    .filter(({ isApplicable }) => isApplicable?.(summary.value, model.value) ?? true)
    .slice(0, connection.editor ? undefined : 1),
);
const tab = computed(() => tabs.value.find(({ id }) => id === view.value.tab) ?? tabs.value[0]);
const selectedExampleId = computed(() => view.value.example);

/** The tabs, and the panes below them: the tab's view, the list of examples and the open example. */
export function Workbench({ isSelectionEmpty }: { isSelectionEmpty: boolean }): JSX.Element {
  const { id, View, listsExamples, handlesEmptySelection } = tab.value;
  const [isCollapsed, setCollapsed] = getViewOption("tab folded", false);
  const narrow = isNarrow.value;
  const example = listsExamples ? selectedExampleId.value : currentExampleId.value;
  const document = example !== undefined && <ExamplePane id={example} isClosable={listsExamples} />;
  const layout = getDefaultLayout(tab.value, Boolean(document));

  const selectTab = (tabId: string): void => {
    setCollapsed(false);
    // Stacked above an open example, a tab has too little height to be used.
    navigateView(narrow && tabId !== id ? { tab: tabId, example: undefined } : { tab: tabId });
  };
  return (
    <>
      <div class="tab-bar">
        <div role="tablist" aria-label="Views" onKeyDown={handleButtonGroupKeyDown}>
          {tabs.value.map((candidate) => (
            <button
              key={candidate.id}
              type="button"
              role="tab"
              aria-selected={candidate.id === id}
              tabIndex={candidate.id === id ? 0 : -1}
              onClick={() => selectTab(candidate.id)}
            >
              {candidate.title}
            </button>
          ))}
        </div>
        <RolesSummary />
        <IconButton
          icon={isCollapsed ? "screen-normal" : "screen-full"}
          label="Give the examples all the room"
          pressed={isCollapsed}
          onClick={() => setCollapsed(!isCollapsed)}
        />
      </div>
      <Split
        {...layout.tab}
        hideFirst={isCollapsed}
        first={
          <div class="tab-view" role="tabpanel" aria-label={tab.value.title}>
            {isSelectionEmpty && !listsExamples && !handlesEmptySelection ? <EmptySelectionNotice /> : <View />}
          </div>
        }
        second={
          listsExamples ? (
            document
          ) : (
            <Split
              id="examples"
              direction="column"
              sizeRatio={layout.listHeightRatio}
              first={<ExampleList />}
              second={document}
            />
          )
        }
      />
    </>
  );
}

interface Layout {
  tab: Pick<ComponentProps<typeof Split>, "id" | "direction" | "sizeRatio">;
  listHeightRatio: number;
}

/** Returns the panes' sizes before the user moves a sash. */
function getDefaultLayout({ id, widthRatio = 0.5, stackedHeightRatio }: Tab, showsExample: boolean): Layout {
  const { listHeightRatio = 0.32 } = taskViews[summary.value.task];
  if (!isNarrow.value)
    return {
      tab: {
        id: `panes ${id}`,
        direction: "row",
        sizeRatio: id === "overview" && requiresOverHalfWidth.value ? LARGE_SIZE_RATIO : widthRatio,
      },
      listHeightRatio,
    };
  // A task with a small list has large examples, so its stacked panes also leave more height for the example.
  const stacked = listHeightRatio < 0.3 ? { tab: 0.14, list: 0.15 } : { tab: 0.36, list: 0.26 };
  const tab = showsExample
    ? { id: "panes true", sizeRatio: stacked.tab }
    : { id: `panes ${stackedHeightRatio ? id : false}`, sizeRatio: stackedHeightRatio ?? 0.68 };
  return { tab: { ...tab, direction: "column" }, listHeightRatio: stacked.list };
}
