import type { JSX } from "preact";
import { createComparison, createModelComparison } from "../../src/core/query/build.ts";
import { formatCount, formatNumber } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { createChoices, Dropdown, Icon } from "../controls.tsx";
import { AsyncContent, useEngineCall } from "../engine-calls.tsx";
import { Outcome, OutcomeIcon } from "../examples/outcome.tsx";
import { Section } from "../layout.tsx";
import { ActionLink, ManualLink, QueryLink } from "../links.tsx";
import { useLimitedList } from "../list-limit.tsx";
import { modelName, view } from "../state.ts";
import { DimensionLink, showLabel, WordLink, WordLinks } from "./links.tsx";
import { WeightCells } from "./weight-cells.tsx";

type LabelPageData = CallResponse<"labelPage">;

const MAX_FLAGGED_WORDS = 12;

/** A label's top-scoring documents and highest-weighted words. */
export function LabelPage({ label }: { label?: string }): JSX.Element {
  return (
    <AsyncContent request={useEngineCall("labelPage", { label })}>
      {(data) => (
        <>
          <header class="words-heading">
            <div class="toolbar">
              <h2>{data.label}</h2>
              <span class="spacer" />
              <Dropdown
                label="Label"
                value={data.label}
                choices={createChoices(data.labels)}
                onChange={(next) => showLabel(next)}
              />
            </div>
            <p>
              <QueryLink query={createComparison("gold", data.label)}>Examples with this gold</QueryLink>
              <QueryLink query={createModelComparison(modelName.value, "prediction", data.label)}>
                Examples with this prediction
              </QueryLink>
            </p>
          </header>
          <TopDocuments {...data} />
          <TopWords key={data.label} {...data} />
        </>
      )}
    </AsyncContent>
  );
}

function TopDocuments({ label, documents }: LabelPageData): JSX.Element | null {
  const [visibleItems, moreLink] = useLimitedList(documents, 5);
  if (documents.length === 0) return null;
  return (
    <Section title="Top-scoring documents" tools={moreLink}>
      <ul class="words-documents" aria-label="Top-scoring documents">
        {visibleItems.map((example) => (
          <li key={example.id}>
            <ActionLink
              class=""
              title={example.id}
              current={view.value.example === example.id}
              onClick={() => showLabel(label, example.id)}
            >
              <OutcomeIcon outcomeCode={example.outcomeCode} />
              <span class="clipped">{example.text || example.id}</span>
              {example.gold !== label && <Outcome example={example} />}
              <span class="example-score">{formatNumber(example.score)}</span>
            </ActionLink>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function TopWords({ words, hasTrainingIds }: LabelPageData): JSX.Element {
  const [visibleItems, moreLink] = useLimitedList(words, 25);
  const rare = words.filter((word) => word.rare).map(({ word }) => word);
  if (words.length === 0) {
    return (
      <p class="notice">
        This model has no weights for words.{" "}
        <ManualLink page="scikit-learn">Add features and weights to see its heaviest</ManualLink>
      </p>
    );
  }
  return (
    <Section title="Heaviest words" tools={moreLink}>
      {rare.length > 0 && (
        <p class="words-flagged">
          <Icon name="warning" />
          <span>
            <span class="quiet">
              {rare.length} of the {words.length} heaviest {rare.length === 1 ? "is" : "are"} in only one or two
              training documents:
            </span>{" "}
            <WordLinks words={rare.slice(0, MAX_FLAGGED_WORDS)} />
            {rare.length > MAX_FLAGGED_WORDS && ", …"}
          </span>
        </p>
      )}
      <table class="figures" aria-label="Heaviest words">
        <thead>
          <tr>
            <th colSpan={2}>word</th>
            <th class="number">weight</th>
            {hasTrainingIds && (
              <th class="number" title="The training documents that hold it">
                in training
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {visibleItems.map(({ word, weight, dimension, trained, rare }) => (
            <tr key={word}>
              <th scope="row">
                <WordLink word={word} />{" "}
                {dimension && dimension.others > 0 && (
                  <DimensionLink class="plain-link quiet" dimension={dimension.number}>
                    +{formatCount(dimension.others)}
                    <span class="spoken"> more in its class</span>
                  </DimensionLink>
                )}
              </th>
              <WeightCells weight={weight} maxMagnitude={words[0].weight} />
              {trained !== undefined && (
                <td class="number">
                  {rare && (
                    <span role="img" aria-label="rare" title="In only one or two training documents">
                      <Icon name="warning" />{" "}
                    </span>
                  )}
                  {formatCount(trained)}
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {!hasTrainingIds && (
        <p class="quiet">Give the model a "train" to flag the words that rest on one or two documents.</p>
      )}
    </Section>
  );
}
