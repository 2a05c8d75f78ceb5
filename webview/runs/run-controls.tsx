import type { JSX } from "preact";
import { connection, status } from "../connection.ts";
import { Icon, IconButton } from "../controls.tsx";
import "./runs.css";

export function RunControls(): JSX.Element | null {
  const { experiment, isRunning, runsOnSave } = status.value;
  const { editor } = connection;
  const command = experiment?.settings.run;
  if (!command || !editor) return null;
  return (
    <div class="run-controls">
      <button
        type="button"
        class="run-button"
        title={isRunning ? "Stop the run" : command}
        onClick={() => void (isRunning ? editor.stopRun() : editor.run())}
      >
        <Icon name={isRunning ? "debug-stop" : "play"} />
        {isRunning ? "Stop" : "Run"}
      </button>
      <IconButton
        icon="zap"
        label="Run on save"
        pressed={runsOnSave ?? false}
        onClick={() => void editor.setRunsOnSave(!runsOnSave)}
      />
    </div>
  );
}
