import { batch, computed, signal } from "@preact/signals";
import type { ViewOptionKey } from "../src/api/view.ts";
import { renameModel } from "../src/core/query/build.ts";
import { extractSearchTerm } from "../src/core/query/search-term.ts";
import type { Scope, ViewState } from "../src/core/view-state.ts";
import type { CallResponse, ModelSummary, Summary } from "../src/engine/protocol.ts";
import { status } from "./connection.ts";

const MAX_HISTORY_LENGTH = 100;

export const view = signal<ViewState>({});
export const history = signal<{ past: ViewState[]; future: ViewState[] }>({ past: [], future: [] });

/** Read it only in descendants of the shell, which renders them only once a summary exists. */
export const summary = computed(() => status.value.summary as Summary);

/** The selected model, or the first if that one no longer exists. Undefined in an experiment with no model. */
export const model = computed((): ModelSummary | undefined => {
  const models = status.value.summary?.models ?? [];
  return models.find(({ name }) => name === view.value.model) ?? models[0];
});

export const modelName = computed(() => model.value?.name ?? "");

/** Serialized, so that dependents of the scope are not recomputed when only the rest of the view changes. */
const scopeText = computed(() => {
  const { filter, thresholds, corrected } = view.value;
  return JSON.stringify({
    model: model.value?.name,
    filter: filter || undefined,
    thresholds,
    corrected: corrected || undefined,
  });
});

export const scope = computed((): Scope => JSON.parse(scopeText.value));
/** A scope override, for a request that does not depend on the filter. */
export const unfiltered: Scope = { filter: undefined };
export const focus = computed(() => view.value.focus);
/** The search term in the focus query or the filter. */
export const activeSearchTerm = computed(() => extractSearchTerm(focus.value, scope.value.filter));
const options = computed(() => view.value.options ?? {});

/** Replaces the engine's summary metrics while a threshold is being dragged. */
export const previewedMetrics = signal<CallResponse<"summaryMetrics"> | undefined>(undefined);
export const isMovingThreshold = signal(false);

/** Applies `change` to the view, and adds a history entry. */
export function navigateView(change: ViewState): void {
  pushViewState({ ...view.value, ...change });
}

export function pushViewState(next: ViewState): void {
  if (JSON.stringify(next) === JSON.stringify(view.value)) return;
  batch(() => {
    history.value = { past: [...history.value.past, view.value].slice(-MAX_HISTORY_LENGTH), future: [] };
    view.value = next;
  });
}

/** Applies `change` to the view without adding a history entry. */
export function updateView(change: ViewState): void {
  view.value = { ...view.value, ...change };
}

/** Follows a link: lists the examples that a query selects. */
export function listExamples(query: string | undefined): void {
  navigateView({ focus: query, example: undefined });
}

/** Also rewrites the focus query, so that the same matrix cell stays selected for the new model. */
export function selectModel(selectedName: string): void {
  const names = summary.value.models.map(({ name }) => name);
  navigateView({
    model: selectedName,
    focus: focus.value && renameModel(focus.value, names, modelName.value, selectedName),
  });
}

export function goBack(): void {
  const { past, future } = history.value;
  restoreHistoryEntry(past.at(-1), { past: past.slice(0, -1), future: [view.value, ...future] });
}

export function goForward(): void {
  const { past, future } = history.value;
  restoreHistoryEntry(future.at(0), { past: [...past, view.value], future: future.slice(1) });
}

function restoreHistoryEntry(target: ViewState | undefined, nextHistory: typeof history.value): void {
  if (!target) return;
  batch(() => {
    history.value = nextHistory;
    view.value = applyCurrentSizes(target);
  });
}

/** The prefix of the option keys that store pane sizes. */
export const SIZE_OPTION_PREFIX = "size of ";

/** Returns `target` with the current pane sizes, so that history navigation does not resize the panes. */
function applyCurrentSizes(target: ViewState): ViewState {
  const sizes = Object.entries(options.value).filter(([key]) => key.startsWith(SIZE_OPTION_PREFIX));
  return sizes.length > 0 ? { ...target, options: { ...target.options, ...Object.fromEntries(sizes) } } : target;
}

type Widened<Value> = Value extends boolean ? boolean : Value extends number ? number : Value;

/** Returns a view option's value and setter. Options are stored and shared with the rest of the view state. */
export function getViewOption<Value extends string | number | boolean>(
  key: ViewOptionKey,
  initial: Value,
): [value: Widened<Value>, set: (value: Widened<Value>) => void] {
  const stored = options.value[key];
  return [
    (typeof stored === typeof initial ? stored : initial) as Widened<Value>,
    (value) => updateView({ options: { ...view.value.options, [key]: value } }),
  ];
}
