import type { JSX } from "preact";
import {
  createComparison,
  createDimensionQuery,
  createErrorsQuery,
  createTextWordQuery,
  joinWithAnd,
} from "../../src/core/query/build.ts";
import { quoteQueryValue } from "../../src/core/query/syntax.ts";
import { formatCount, formatCountWithNoun, formatPercent } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { AsyncContent, useEngineCall } from "../engine-calls.tsx";
import { Section } from "../layout.tsx";
import { LocationLink, QueryLink } from "../links.tsx";
import { useLimitedList } from "../list-limit.tsx";
import { model, summary } from "../state.ts";
import { DimensionLink, describeUnseenWord, LabelLink, WordLink } from "./links.tsx";
import { WeightCells } from "./weight-cells.tsx";

type WordUsage = Pick<CallResponse<"wordPage">, "examples" | "byGold" | "weights">;

export function WordPage({ word }: { word: string }): JSX.Element {
  const query = createTextWordQuery(word);
  return (
    <AsyncContent request={useEngineCall("wordPage", { word })}>
      {({ trained, unseen, dimension, ...usage }) => (
        <>
          <header class="words-heading">
            <h2>{word}</h2>
            <p>
              <ExampleCount count={usage.examples} query={query} />
              {unseen ? (
                <span class="unseen">{describeUnseenWord(trained === undefined ? "vocabulary" : "training")}</span>
              ) : (
                trained !== undefined && <span>{formatCountWithNoun(trained, "training document")}</span>
              )}
              {dimension && (
                <DimensionLink class="link" dimension={dimension.number}>
                  dimension {dimension.number}
                  {dimension.words > 1 && `, with ${formatCountWithNoun(dimension.words - 1, "other word")}`}
                </DimensionLink>
              )}
            </p>
          </header>
          <GoldLabelTable {...usage} query={query} />
          <LabelWeights {...usage} />
        </>
      )}
    </AsyncContent>
  );
}

export function DimensionPage({ dimension }: { dimension: number }): JSX.Element {
  const query = createDimensionQuery(dimension);
  return (
    <AsyncContent request={useEngineCall("classPage", { dimension })}>
      {(data) => (
        <>
          <header class="words-heading">
            <h2>Dimension {dimension}</h2>
            <p>
              <span>
                {formatCountWithNoun(data.size, "word")}
                {data.hashed && " with this hash"}
              </span>
              <ExampleCount count={data.examples} query={query} />
              {data.location && <LocationLink location={data.location} />}
            </p>
          </header>
          <DimensionWords words={data.words} />
          <LabelWeights {...data} />
          <GoldLabelTable {...data} query={query} />
        </>
      )}
    </AsyncContent>
  );
}

function ExampleCount({ count, query }: { count: number; query: string }): JSX.Element {
  return <QueryLink query={query}>{formatCountWithNoun(count, summary.value.nouns.example)}</QueryLink>;
}

function Count({ count, query, label }: { count: number; query: string; label: string }): JSX.Element {
  return (
    <td class="number">
      {count === 0 ? (
        <span class="quiet">0</span>
      ) : (
        <QueryLink query={query} label={`${label}: ${formatCount(count)}`}>
          {formatCount(count)}
        </QueryLink>
      )}
    </td>
  );
}

function DimensionWords({ words }: Pick<CallResponse<"classPage">, "words">): JSX.Element | null {
  const [visibleItems, moreLink] = useLimitedList(words, 15);
  if (words.length === 0) return null;
  return (
    <Section title="Equivalence class" tools={moreLink}>
      <table class="figures" aria-label="Equivalence class">
        <thead>
          <tr>
            <th>word</th>
            <th class="number">examples</th>
            {words[0].trained !== undefined && <th class="number">training documents</th>}
          </tr>
        </thead>
        <tbody>
          {visibleItems.map(({ word, examples, trained }) => (
            <tr key={word}>
              <th scope="row">
                <WordLink class="link" word={word} />
              </th>
              <Count count={examples} query={createTextWordQuery(word)} label={`examples with ${word}`} />
              {trained !== undefined && (
                <td class="number">{trained > 0 ? formatCount(trained) : <span class="unseen">unseen</span>}</td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

function GoldLabelTable({ byGold, query }: WordUsage & { query: string }): JSX.Element | null {
  const [visibleItems, moreLink] = useLimitedList(byGold, 12);
  if (byGold.length === 0) return null;
  const name = model.value?.name;
  const getBarWidth = (count: number): string => `${(100 * count) / byGold[0].examples}%`;
  return (
    <Section title="By gold label" tools={moreLink}>
      <table class="figures" aria-label="By gold label">
        <thead>
          <tr>
            <th colSpan={2}>gold</th>
            {(name === undefined ? ["examples"] : ["right", "wrong"]).map((title) => (
              <th key={title} class="number">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {visibleItems.map(({ label, examples, right }) => {
            const labelQuery = joinWithAnd(query, createComparison("gold", label));
            return (
              <tr key={label}>
                <th scope="row">
                  <QueryLink class="plain-link" query={labelQuery}>
                    {label}
                  </QueryLink>
                </th>
                <td class="words-bar" title={name && `${formatPercent(right / examples)}% right`}>
                  <div>
                    <span class="bar right" style={{ width: getBarWidth(right) }} />
                    <span
                      class={name === undefined ? "bar" : "bar wrong"}
                      style={{ width: getBarWidth(examples - right) }}
                    />
                  </div>
                </td>
                {name === undefined ? (
                  <Count count={examples} query={labelQuery} label={label} />
                ) : (
                  <>
                    <Count
                      count={right}
                      query={joinWithAnd(labelQuery, quoteQueryValue(name))}
                      label={`${label}, right`}
                    />
                    <Count
                      count={examples - right}
                      query={joinWithAnd(labelQuery, createErrorsQuery(name))}
                      label={`${label}, wrong`}
                    />
                  </>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
    </Section>
  );
}

function LabelWeights({ weights }: WordUsage): JSX.Element | null {
  const [visibleItems, moreLink] = useLimitedList(weights, 8);
  if (weights.length === 0) return null;
  const maxMagnitude = Math.max(weights[0].weight, -weights[weights.length - 1].weight);
  return (
    <Section title="Weight for each label" tools={moreLink}>
      <table class="figures" aria-label="Weight for each label">
        <tbody>
          {visibleItems.map(({ label, weight }) => (
            <tr key={label}>
              <th scope="row">
                <LabelLink label={label} />
              </th>
              <WeightCells weight={weight} maxMagnitude={maxMagnitude} />
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
