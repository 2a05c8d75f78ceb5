import type { CallResponse } from "../../../src/engine/protocol.ts";

export type Overview = CallResponse<"spanOverview">;
export type Sentence = CallResponse<"spanSentence">;
export type Pair = Sentence["pairs"][number];
export type Span = NonNullable<Pair["gold"]>;
export type ErrorKind = Overview["kinds"][number]["kind"];

export const errorKindLabels: Record<ErrorKind, { title: string; hint: string }> = {
  type: { title: "wrong type", hint: "The right words, as another type" },
  boundary: { title: "wrong boundary", hint: "The right type, on too many or too few words" },
  both: { title: "wrong type and boundary", hint: "It overlaps a gold span of another type" },
  missed: { title: "missed", hint: "A gold span that no prediction answers" },
  spurious: { title: "spurious", hint: "A prediction that answers no gold span" },
};

export function isError(pair: Pair): pair is Pair & { kind: ErrorKind } {
  return pair.kind in errorKindLabels;
}

/** Whether `query` is one of the pair's queries. */
export function matchesQuery({ queries }: Pair, query: string | undefined): boolean {
  return query !== undefined && Object.values(queries).includes(query);
}
