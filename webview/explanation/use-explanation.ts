import { useRef } from "preact/hooks";
import type { CallInput, CallResponse } from "../../src/engine/protocol.ts";
import { connection } from "../connection.ts";
import { type RequestState, useEngineCall } from "../engine-calls.tsx";
import { unfiltered } from "../state.ts";
import { isLongText } from "./segments.ts";

/** In characters: about two screens. */
const PREFIX_LENGTH = 3000;

type Explanation = CallResponse<"explanation">;

/** Requests an example's explanation. For a long text, it first requests that of a prefix. */
export function useExplanation(
  request: CallInput<"explanation">,
  text: string,
  skip = false,
): RequestState<Explanation> & { prefix?: Explanation } {
  const hasFullExplanation = useRef(false);
  const isStaged = isLongText(text) && connection.editor !== undefined && !hasFullExplanation.current;
  const prefix = useEngineCall(
    "prefixExplanation",
    { ...request, length: PREFIX_LENGTH },
    { skip: skip || !isStaged, scope: unfiltered },
  );
  const isWaiting = isStaged && !prefix.value && !prefix.diagnostic;
  const full = useEngineCall("explanation", request, { skip: skip || isWaiting, scope: unfiltered });
  hasFullExplanation.current ||= full.value !== undefined;
  return { ...full, prefix: prefix.value };
}
