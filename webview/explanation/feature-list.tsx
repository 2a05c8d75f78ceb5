import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { createFeatureQuery } from "../../src/core/query/build.ts";
import type { SourceLocation } from "../../src/core/source-location.ts";
import { formatSigned, formatValue } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { connection } from "../connection.ts";
import { IconButton } from "../controls.tsx";
import { sendRequest, useEngineCall } from "../engine-calls.tsx";
import { Section } from "../layout.tsx";
import { ActionLink, canListExamples, LocationLink, openSourceLocation } from "../links.tsx";
import { useLimit } from "../list-limit.tsx";
import { listExamples, unfiltered } from "../state.ts";
import { WordLink } from "../words/links.tsx";
import { computeWaterfallSteps, WaterfallCells, WaterfallFooter } from "./waterfall.tsx";

const INITIAL_FEATURE_COUNT = 10;

export type FeatureSites = ReadonlyMap<string, readonly SourceLocation[]>;

/** Returns the source locations of an example's features, and updates them when the code is edited. */
export function useFeatureSites(row: number, skip: boolean): FeatureSites {
  const { value } = useEngineCall("featureSites", { row }, { skip, dependsOnSources: true, scope: unfiltered });
  return useMemo(() => new Map(value), [value]);
}

/** A one-off request, for a click that occurs before `useFeatureSites` has a response. */
export async function requestFeatureSites(row: number): Promise<FeatureSites> {
  return new Map(await sendRequest("featureSites", { row }, unfiltered));
}

interface Props {
  explanation: CallResponse<"explanation">;
  sites: FeatureSites;
  /** Narrows the list to the features that name one word. */
  word?: { text: string; features: readonly number[]; clear(): void };
  onHover?(feature: number | undefined): void;
  /** True if the features are the text's words, each of which links to its page. */
  areWords?: boolean;
}

/** The features with the largest absolute contribution, signed and sorted, each with its source line. */
export function FeatureList({
  explanation: { features, basis, intercept, isTabular, method },
  sites,
  word,
  onHover,
  areWords,
}: Props): JSX.Element | null {
  const [limit, renderMoreLink] = useLimit(INITIAL_FEATURE_COUNT);
  const getMagnitude = (index: number): number => Math.abs(features[index].contribution ?? 0);
  const candidates = useMemo(
    () =>
      [...(word?.features ?? features.keys())]
        .filter((index) => !areWords || getMagnitude(index) > 0)
        .sort((first, second) => getMagnitude(second) - getMagnitude(first)),
    [features, word?.features, areWords],
  );
  if (candidates.length === 0) return null;
  const visibleIndexes = candidates.slice(0, limit).sort((first, second) => first - second);
  const maxMagnitude = getMagnitude(candidates[0]);
  const getContribution = (index: number): number => features[index].contribution ?? 0;
  // Occlusion values are not additive, so their running sum has no meaning.
  const steps =
    isTabular && basis !== "none" && method !== "occlusion" && !word
      ? computeWaterfallSteps([
          ...visibleIndexes.map(getContribution),
          candidates.slice(limit).reduce((sum, index) => sum + getContribution(index), 0),
          intercept ?? 0,
        ])
      : undefined;

  const tools = word && (
    <>
      <WordLink word={word.text} class="link">
        Examples with “{word.text}”
      </WordLink>
      <IconButton icon="close" label="Show all features" onClick={word.clear} />
    </>
  );
  return (
    <Section title={word ? "Features of this word" : areWords ? "Words" : "Features"} tools={tools}>
      <table class="figures feature-list" aria-label="Features" onPointerLeave={() => onHover?.(undefined)}>
        <tbody>
          {visibleIndexes.map((index, position) => {
            const { name, value, contribution, columnValue } = features[index];
            const locations = sites.get(name) ?? [];
            return (
              <tr key={index} onPointerEnter={() => onHover?.(index)}>
                <th scope="row">
                  {areWords ? <WordLink word={name} /> : <FeatureName name={name} location={locations[0]} />}
                  {columnValue === undefined ? (
                    value !== 1 && value !== 0 && <span class="quiet"> ×{formatValue(value)}</span>
                  ) : (
                    <span class="quiet"> {columnValue === null ? "(missing)" : `= ${formatValue(columnValue)}`}</span>
                  )}
                </th>
                {steps ? (
                  <WaterfallCells step={steps[position]} />
                ) : (
                  basis !== "none" && <Contribution value={contribution} maxMagnitude={maxMagnitude} />
                )}
                <td class="feature-locations">
                  {locations.map((location) => (
                    <LocationLink key={`${location.file} ${location.cell} ${location.line}`} location={location} />
                  ))}
                </td>
                <td class="feature-search">
                  {!areWords && canListExamples(createFeatureQuery(name)) && (
                    <IconButton
                      icon="search"
                      label={`Examples with ${name}`}
                      onClick={() => listExamples(createFeatureQuery(name))}
                    />
                  )}
                </td>
              </tr>
            );
          })}
        </tbody>
        {steps && <WaterfallFooter steps={steps.slice(-3)} hiddenCount={candidates.length - visibleIndexes.length} />}
      </table>
      <p class="toolbar quiet">
        {renderMoreLink(candidates.length)}
        {!word && !steps && intercept !== undefined && intercept !== 0 && (
          <span>intercept {formatSigned(intercept)}</span>
        )}
      </p>
    </Section>
  );
}

function FeatureName({ name, location }: { name: string; location?: SourceLocation }): JSX.Element {
  const text = <code>{name}</code>;
  return location && connection.editor ? (
    <ActionLink class="plain-link" onClick={() => openSourceLocation(location)}>
      {text}
    </ActionLink>
  ) : (
    text
  );
}

function Contribution({ value, maxMagnitude }: { value?: number; maxMagnitude: number }): JSX.Element {
  return (
    <>
      <td class="number">{value === undefined ? "" : formatSigned(value)}</td>
      <td class="feature-bar">
        {value ? (
          <span
            class={`bar ${value > 0 ? "for" : "against"}`}
            style={{ width: `${(50 * Math.abs(value)) / maxMagnitude}%` }}
          />
        ) : null}
      </td>
    </>
  );
}
