// The entry point in the editor.
import { batch, effect } from "@preact/signals";
import { createBirpc } from "birpc";
import type { ViewState } from "../src/core/view-state.ts";
import type { Host, Status, ViewEvents } from "../src/extension/protocol.ts";
import { setConnection, status, updateProgress } from "./connection.ts";
import { trackOpenExample } from "./examples/track-open-example.ts";
import { startApp } from "./shell/app.tsx";
import { pushViewState, view } from "./state.ts";

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): ViewState | undefined;
  setState(state: ViewState): void;
};

const vscodeApi = acquireVsCodeApi();

/** Each message is a new copy, so an unchanged summary is reused, to avoid re-rendering every view. */
function receiveStatus(next: Status): void {
  const last = status.value;
  status.value = { ...next, summary: next.revision === last.revision && last.summary ? last.summary : next.summary };
}

const events: ViewEvents = { status: receiveStatus, show: pushViewState, progress: updateProgress };
const host = createBirpc<Host, ViewEvents>(events, {
  post: (message) => vscodeApi.postMessage(message),
  on: (receive) => window.addEventListener("message", ({ data }) => receive(data)),
  eventNames: ["cancel", "reportViewState"],
  timeout: -1,
});

setConnection({ engine: host, editor: host });
view.value = vscodeApi.getState() ?? {};
effect(() => {
  vscodeApi.setState(view.value);
  void host.reportViewState(view.value);
});

void host.ready().then((first) => {
  batch(() => {
    receiveStatus(first.status);
    if (first.view) view.value = first.view;
  });
  startApp();
  trackOpenExample();
});
