import type { JSX } from "preact";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import { LocationLink, QueryLink } from "../../links.tsx";
import { getViewOption, model, modelName, unfiltered } from "../../state.ts";
import { useItemSelection } from "../../structures/selection.ts";
import { ErrorStepper } from "../../structures/stepper.tsx";
import type { Example } from "../views.ts";
import { errorKindLabels, isError, type Pair, type Sentence, type Span } from "./error-kinds.ts";
import "./spans.css";
import { TaggedText } from "./tagged-text.tsx";
import { openStrongestFeature, type SelectedToken, TokenFeatures } from "./token-features.tsx";

export function Document({ example }: { example: Example }): JSX.Element {
  const response = useEngineCall("spanSentence", { row: example.row }, { scope: unfiltered });
  return (
    <AsyncContent request={response}>
      {(sentence) => <SentenceView example={example} sentence={sentence} />}
    </AsyncContent>
  );
}

function SentenceView({ example: { id, row }, sentence }: { example: Example; sentence: Sentence }): JSX.Element {
  // Stored in the view state, since opening a source file narrows the view and remounts this component.
  const [storedValue, setStoredValue] = getViewOption<string>("token", "");
  const token = storedValue.endsWith(` of ${id}`) ? Number.parseInt(storedValue, 10) : undefined;
  const setToken = (index: number | undefined): void => setStoredValue(index === undefined ? "" : `${index} of ${id}`);
  const { tokens, pairs } = sentence;
  function getTokenSelection(index: number | undefined): SelectedToken | undefined {
    const tags = tokens?.[index ?? -1];
    return tags && index !== undefined
      ? { row, token: index, tags, word: sentence.text.slice(tags.start, tags.end) }
      : undefined;
  }
  function toggleToken(index: number): void {
    const next = index === token ? undefined : getTokenSelection(index);
    setToken(next?.token);
    // `TokenFeatures` displays any error.
    if (next) openStrongestFeature(next).catch(() => {});
  }
  const selectedToken = getTokenSelection(token);
  const [selectedIndex, select] = useItemSelection(
    [id, modelName.value],
    pairs.map(({ queries }) => Object.values(queries)),
  );
  const errors = [...pairs.keys()].filter((pair) => isError(pairs[pair]));
  return (
    <div class="structure">
      {model.value && (
        <ErrorStepper
          errors={errors}
          selectedIndex={selectedIndex}
          select={select}
          location={pairs[selectedIndex ?? errors[0]]?.location}
        >
          gold above, predicted below{tokens && " · click a token for its features"}
        </ErrorStepper>
      )}
      <TaggedText
        sentence={sentence}
        selectedPair={pairs[selectedIndex ?? -1]}
        selectedToken={token}
        onTokenClick={tokens && toggleToken}
      />
      {selectedToken && <TokenFeatures selectedToken={selectedToken} onClose={() => setToken(undefined)} />}
      <Errors sentence={sentence} selectedPair={pairs[selectedIndex ?? -1]} />
    </div>
  );
}

function Errors({
  sentence: { text, pairs },
  selectedPair,
}: {
  sentence: Sentence;
  selectedPair?: Pair;
}): JSX.Element | null {
  const errors = pairs.filter(isError);
  if (errors.length === 0) return null;
  const renderSpanCell = (span: Span | undefined, query: string | undefined): JSX.Element => {
    const words = span && <bdi>{text.slice(span.start, span.end)}</bdi>;
    return (
      <td>
        {words && query ? (
          <QueryLink class="plain-link" query={query}>
            {words}
          </QueryLink>
        ) : (
          words
        )}{" "}
        <span class="quiet spans-note">{span?.type ?? "–"}</span>
      </td>
    );
  };
  return (
    <table class="figures error-table" aria-label="Errors in this sentence">
      <thead>
        <tr>
          {["kind", "gold", "predicted"].map((title) => (
            <th key={title}>{title}</th>
          ))}
          <th class="number">line</th>
        </tr>
      </thead>
      <tbody>
        {errors.map((error, index) => {
          const { kind, gold, predicted, queries, location } = error;
          return (
            <tr key={index} class={error === selectedPair ? "chosen" : undefined}>
              <th scope="row">
                <QueryLink class="plain-link" query={queries.kind ?? queries.cell} title={errorKindLabels[kind].hint}>
                  {errorKindLabels[kind].title}
                </QueryLink>
              </th>
              {renderSpanCell(gold, queries.string)}
              {renderSpanCell(predicted, gold ? undefined : queries.string)}
              <td class="number">{location && <LocationLink location={location} />}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
