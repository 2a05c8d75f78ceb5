import { computed } from "@preact/signals";
import type { Scope } from "../../../../src/core/view-state.ts";
import { scope, summary } from "../../../state.ts";

/** The query terms, besides the models' names, that depend on what a model predicts. */
const OUTCOME_TERMS = ["fixed", "broken", "wrong_at", "misled_by"];

const isFilterThresholdDependent = computed(() => {
  const filter = scope.value.filter?.toLowerCase() ?? "";
  const names = summary.value.models.map(({ name }) => name.toLowerCase());
  return [...names, ...OUTCOME_TERMS].some((name) => filter.includes(name));
});

/** Tables and curves are valid for all thresholds, so the scope omits them unless the filter depends on them. */
export const thresholdTableScope = computed(
  (): Scope => (isFilterThresholdDependent.value ? {} : { thresholds: undefined }),
);
