import { type JSX, render } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { diagnoseError } from "../../src/core/errors.ts";
import { connection, status } from "../connection.ts";
import { ErrorNotice, useEngineCall } from "../engine-calls.tsx";
import { createLazyComponent } from "../lazy.tsx";
import { isRoleEditorVisible } from "../role-editor/visibility.ts";
import { goBack, goForward, view } from "../state.ts";
import "../styles/base.css";
import { ActivityIndicator } from "./activity.tsx";
import { Banners } from "./banners.tsx";
import { ErrorPage } from "./error-page.tsx";
import { Header } from "./header.tsx";
import { MetricsBar } from "./metrics-bar.tsx";
import "./shell.css";
import { Workbench } from "./workbench.tsx";

const RoleEditor = createLazyComponent(async () => (await import("../role-editor/role-editor.tsx")).RoleEditor);

function App(): JSX.Element {
  const { summary, diagnostic } = status.value;
  if (connection.editor && isRoleEditorVisible.value) {
    return (
      <main class="app">
        <ActivityIndicator />
        <RoleEditor editor={connection.editor} />
      </main>
    );
  }
  return (
    <main class="app">
      <ActivityIndicator />
      {!summary && diagnostic && <ErrorPage diagnostic={diagnostic} />}
      {summary && (
        <>
          <Header />
          <Banners />
          <Results />
        </>
      )}
    </main>
  );
}

function Results(): JSX.Element {
  const [error, reset] = useErrorBoundary();
  useLayoutEffect(() => error && reset(), [status.value.revision, view.value]);
  const summaryMetrics = useEngineCall("summaryMetrics", undefined).value;
  const isSelectionEmpty = Boolean(view.value.filter) && summaryMetrics?.examples === 0;
  return (
    <>
      <MetricsBar latestMetrics={summaryMetrics} />
      {error ? (
        <ErrorNotice diagnostic={diagnoseError(error)} retry={reset} />
      ) : (
        <Workbench isSelectionEmpty={isSelectionEmpty} />
      )}
    </>
  );
}

export function startApp(): void {
  // Stopping the event prevents the editor from also navigating back, to another tab.
  const handleHistoryEvent = (event: Event, action: (() => void) | undefined): void => {
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    if (event.altKey && !isTyping) handleHistoryEvent(event, { ArrowLeft: goBack, ArrowRight: goForward }[event.key]);
  });
  document.addEventListener("mouseup", (event) => handleHistoryEvent(event, { 3: goBack, 4: goForward }[event.button]));
  render(<App />, document.body);
}
