import { createErrorsQuery, joinWithAnd } from "../../src/core/query/build.ts";
import { quoteQueryValue } from "../../src/core/query/syntax.ts";
import type { CallInput } from "../../src/engine/protocol.ts";
import { getViewOption, summary } from "../state.ts";

export type ModelPair = CallInput<"pairedBootstrap">;

/** Defaults to the first two models. */
export function getSelectedPair(): ModelPair {
  const names = summary.value.models.map(({ name }) => name);
  const [first, second] = [getViewOption<string>("compare a", "")[0], getViewOption<string>("compare b", "")[0]];
  const a = names.includes(first) ? first : names[0];
  const others = names.filter((name) => name !== a);
  return { a, b: others.includes(second) ? second : others[0] };
}

export function selectPair(a: string, b: string): void {
  getViewOption<string>("compare a", "")[1](a);
  getViewOption<string>("compare b", "")[1](b);
}

/** Selects the examples that each of `models` gets right or wrong, according to the parallel array `right`. */
export function createAgreementQuery(models: readonly string[], right: readonly boolean[]): string {
  return joinWithAnd(...models.map((name, index) => (right[index] ? quoteQueryValue(name) : createErrorsQuery(name))));
}
