import type { JSX } from "preact";
import type { CallInput } from "../../../src/engine/protocol.ts";
import { IconButton } from "../../controls.tsx";
import { ErrorNotice, sendRequest, useEngineCall } from "../../engine-calls.tsx";
import { FeatureList, requestFeatureSites, useFeatureSites } from "../../explanation/feature-list.tsx";
import { openSourceLocation } from "../../links.tsx";
import { unfiltered } from "../../state.ts";
import type { Sentence } from "./error-kinds.ts";

export interface SelectedToken {
  row: number;
  token: number;
  word: string;
  tags: NonNullable<Sentence["tokens"]>[number];
}

/** Requests an explanation of the predicted tag, against the gold tag if they differ. */
function createExplanationRequest({ row, token, tags: { gold, predicted } }: SelectedToken): CallInput<"explanation"> {
  return { row, token, label: predicted, against: gold === predicted ? undefined : gold };
}

/** Opens the source line of the feature that contributed most to a token's tag. */
export async function openStrongestFeature(selectedToken: SelectedToken): Promise<void> {
  const [{ features }, sites] = await Promise.all([
    sendRequest("explanation", createExplanationRequest(selectedToken), unfiltered),
    requestFeatureSites(selectedToken.row),
  ]);
  const [location] = features.flatMap(({ name }) => sites.get(name) ?? []);
  if (location) openSourceLocation(location);
}

export function TokenFeatures({
  selectedToken,
  onClose,
}: {
  selectedToken: SelectedToken;
  onClose(): void;
}): JSX.Element {
  const request = createExplanationRequest(selectedToken);
  const { value: explanation, diagnostic, retry } = useEngineCall("explanation", request, { scope: unfiltered });
  const sites = useFeatureSites(selectedToken.row, false);
  const { gold, predicted } = selectedToken.tags;
  const against = explanation?.labels.includes(request.against ?? "") ? `, against ${gold}` : "";
  return (
    <div class={`spans-features ${gold === predicted ? "favours-gold" : "favours-error"}`}>
      <p class="toolbar">
        <strong class="clipped">{selectedToken.word}</strong>
        <span>
          {gold}
          {gold !== predicted && (
            <>
              {" → "}
              <span class="wrong-ink">{predicted}</span>
            </>
          )}
        </span>
        <span class="spacer" />
        {explanation?.basis === "weights" && (
          <span class="quiet spans-note">
            weights for {predicted}
            {against}
          </span>
        )}
        <IconButton icon="close" label="Close the token's features" onClick={onClose} />
      </p>
      {diagnostic && <ErrorNotice diagnostic={diagnostic} retry={retry} />}
      {explanation?.features.length === 0 && <p class="notice">No feature fired on this token.</p>}
      {explanation && <FeatureList explanation={explanation} sites={sites} />}
    </div>
  );
}
