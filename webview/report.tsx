// The entry point of an exported report: the same views, with recorded responses.
import "./styles/report-theme.ts";
import { effect } from "@preact/signals";
import { createComparison } from "../src/core/query/build.ts";
import { getRequestKey } from "../src/core/recording.ts";
import { formatCount, formatCountWithNoun } from "../src/core/text/format.ts";
import { fromPortableJson } from "../src/core/text/portable-json.ts";
import type { CallInput, CallRequest, CallResponse, Reply, ReportRecording } from "../src/engine/protocol.ts";
import { setConnection, status } from "./connection.ts";
import { startApp } from "./shell/app.tsx";
import { model, updateView, view } from "./state.ts";

const recording = fromPortableJson(document.getElementById("recording")?.textContent ?? "") as ReportRecording;
const notRecordedResponse: Reply = { diagnostic: { message: "This is not in the report." } };
const recordingsByModel = new Map(
  recording.models.map(({ model, replies, examples, lists }) => {
    // A view tests whether an example is embedded by whether its id can be listed.
    const singleLists = examples.map(({ id }, index) => ({
      query: createComparison("id", id),
      total: 1,
      indexes: [index],
    }));
    const listsByQuery = new Map([...lists, ...singleLists].map((list) => [list.query, list]));
    return [model, { replies: new Map(replies), examples, listsByQuery }];
  }),
);

function getRecordedResponse({ name, scope, input }: CallRequest): Reply {
  const recorded = recordingsByModel.get(scope.model);
  if (name !== "examples") return recorded?.replies.get(getRequestKey(name, input)) ?? notRecordedResponse;
  const { focus, start, count } = input as CallInput<"examples">;
  const list = recorded?.listsByQuery.get(focus);
  if (!recorded || !list) return notRecordedResponse;
  const { total, indexes } = list;
  return {
    value: {
      total,
      start,
      available: indexes.length,
      examples: indexes.slice(start, start + count).map((index) => recorded.examples[index]),
    } satisfies CallResponse<"examples">,
  };
}

function hasRecordedList(query: string): boolean {
  return recordingsByModel.get(model.value?.name)?.listsByQuery.has(query) ?? false;
}

const { summary, scopeDescription, omitsText, examples } = recording;
const embedded = examples.embedded === examples.total ? "all" : `${formatCount(examples.embedded)} of the`;
setConnection({
  engine: { sendRequest: async (_, request) => getRecordedResponse(request), cancel: () => {} },
  canList: hasRecordedList,
  caption: omitsText
    ? "This report has figures only, and no text of the data."
    : `This report embeds ${embedded} ${formatCountWithNoun(examples.total, summary.nouns.example)}.`,
  scopeDescription,
  omitsText,
});
status.value = { ...status.value, isLoading: false, summary };
// Each model has its own recorded lists and examples, so the open ones may be missing after a change of model.
effect(() => {
  const { focus, example } = view.value;
  if (focus && !hasRecordedList(focus)) updateView({ focus: undefined });
  else if (example !== undefined && !hasRecordedList(createComparison("id", example)))
    updateView({ example: undefined });
});
document.title = `${summary.name} – Offdiag report`;
startApp();
