import type { JSX } from "preact";
import { connection, status } from "../connection.ts";
import { createChoices, Dropdown, Icon, IconButton } from "../controls.tsx";
import { FilterBox } from "../filter/filter-box.tsx";
import { openRoleEditor, restoreFocus } from "../role-editor/visibility.ts";
import { RunControls } from "../runs/run-controls.tsx";
import { goBack, goForward, history, modelName, selectModel, summary } from "../state.ts";

export function Header(): JSX.Element {
  const { name, models } = summary.value;
  const { editor } = connection;
  const { past, future } = history.value;
  return (
    <div class="header">
      <div class="header-buttons">
        <IconButton icon="arrow-left" label="Back" disabled={past.length === 0} onClick={goBack} />
        <IconButton icon="arrow-right" label="Forward" disabled={future.length === 0} onClick={goForward} />
      </div>
      <h1 class="clipped">{name}</h1>
      {models.length > 1 && (
        <Dropdown
          label="Model"
          value={modelName.value}
          choices={createChoices(models.map((model) => model.name))}
          onChange={selectModel}
        />
      )}
      {connection.caption && <p class="quiet">{connection.caption}</p>}
      {editor && (
        <>
          <FilterBox />
          <RunControls />
          <div class="header-buttons" ref={restoreFocus}>
            <IconButton icon="table" label="Choose columns" onClick={openRoleEditor} />
            <IconButton icon="add" label="Add model" onClick={() => void editor.addModel()} />
            <IconButton icon="bookmark" label="Saved views" onClick={() => void editor.showViewPicker()} />
            <IconButton icon="export" label="Share" onClick={() => void editor.showExportPicker()} />
            <WatchStatus />
          </div>
        </>
      )}
    </div>
  );
}

function WatchStatus(): JSX.Element {
  const { isLoading, isRunning, diagnostic } = status.value;
  const [state, icon] =
    isLoading || isRunning
      ? [isLoading ? "loading" : "running", "sync"]
      : diagnostic
        ? ["stale", "warning"]
        : ["watching", "circle-filled"];
  return (
    <button
      type="button"
      class={`watching ${state}`}
      title="The view follows its files. Click to reload now."
      onClick={() => connection.editor?.reload()}
    >
      <Icon name={icon} />
      <span>{state}</span>
    </button>
  );
}
