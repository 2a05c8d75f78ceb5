import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { getBaseName } from "../../src/core/text/format.ts";
import type { Connection } from "../connection.ts";
import { Button, createChoices, Select } from "../controls.tsx";
import { ActionLink } from "../links.tsx";
import { taskViews } from "../tasks/tasks.ts";
import { FileSection } from "./file-section.tsx";
import { DraftResult } from "./result.tsx";
import "./role-editor.css";
import { type DraftState, useDraft } from "./use-draft.ts";
import { closeRoleEditor } from "./visibility.ts";

const MAX_VISIBLE_LABELS = 8;

/** Replaces the analysis while the user chooses the task and each column's role. Only Save writes a file. */
export function RoleEditor({ editor }: { editor: NonNullable<Connection["editor"]> }): JSX.Element {
  const draft = useDraft(editor);
  const { preview, files, isLoading, isSaving } = draft;
  const canSave = !isLoading && !isSaving && preview?.summary !== undefined;
  const heading = useRef<HTMLHeadingElement>(null);
  // A page that opens in the background must not take the focus from the editor that has it.
  useLayoutEffect(() => void (document.hasFocus() && heading.current?.focus()), []);
  const save = (): void => void (canSave && draft.save());
  // Save can be hundreds of selectors away from the focus.
  const saveOnShortcut = ({ key, ctrlKey, metaKey }: KeyboardEvent): void =>
    void (key === "Enter" && (ctrlKey || metaKey) && save());
  return (
    <section class="role-editor" aria-label="Column roles" onKeyDown={saveOnShortcut}>
      <div class="toolbar">
        <h1 ref={heading} tabIndex={-1}>
          Columns
        </h1>
        <span class="spacer" />
        <ActionLink title="Remove the task and every named column" onClick={draft.inferAll}>
          Infer all
        </ActionLink>
        <TaskSelector draft={draft} />
      </div>
      <div class="role-files">
        {files.map((file) => (
          <FileSection key={JSON.stringify([file.modelKey, file.path])} file={file} draft={draft} />
        ))}
      </div>
      <LabelOrder draft={draft} />
      <DraftResult draft={draft} />
      <div class="toolbar">
        <Button primary disabled={!canSave} title="Ctrl+Enter or Cmd+Enter" onClick={save}>
          Save
        </Button>
        <Button onClick={closeRoleEditor}>Cancel</Button>
        {preview?.file && (
          <span class="quiet" title={preview.file}>
            Saving writes {getBaseName(preview.file)}.
          </span>
        )}
      </div>
    </section>
  );
}

/** The `labels` setting, which an interpretation may have set. */
function LabelOrder({ draft: { mapping, setMapping } }: { draft: DraftState }): JSX.Element | null {
  const { labels = [] } = mapping;
  if (labels.length === 0) return null;
  return (
    <div class="toolbar">
      <span>
        Labels, in order: {labels.slice(0, MAX_VISIBLE_LABELS).join(", ")}
        {labels.length > MAX_VISIBLE_LABELS && ", …"}
      </span>
      <ActionLink
        title="Remove the names and the order of the labels"
        onClick={() => setMapping({ ...mapping, labels: [] })}
      >
        Infer the labels
      </ActionLink>
    </div>
  );
}

function TaskSelector({ draft: { mapping, preview, setMapping } }: { draft: DraftState }): JSX.Element {
  const inferredTask = preview?.mapping.task === undefined ? preview?.summary?.task : undefined;
  return (
    <span class="toolbar">
      <span aria-hidden="true">Task</span>
      <Select
        label="Task"
        value={mapping.task ?? ""}
        choices={[
          { value: "", title: `${inferredTask ?? ""} (inferred)`.trim() },
          ...createChoices(Object.keys(taskViews)),
        ]}
        onChange={(task) => setMapping({ ...mapping, task: task || undefined })}
      />
    </span>
  );
}
