import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { toDiagnostic } from "../../src/core/errors.ts";
import { createTextWordQuery } from "../../src/core/query/build.ts";
import { detectBinaryKind } from "../../src/core/text/binary-detection.ts";
import { connection } from "../connection.ts";
import { IconButton } from "../controls.tsx";
import { ErrorNotice, useEngineCall } from "../engine-calls.tsx";
import { canListExamples, ManualLink, openSourceLocation } from "../links.tsx";
import { getViewOption, model, unfiltered } from "../state.ts";
import type { Example } from "../tasks/views.ts";
import { describeUnseenWord, isCentroid, showDimension, showWord } from "../words/links.tsx";
import { BinaryFile } from "./binary-file.tsx";
import { Collisions, findCollisions } from "./collisions.tsx";
import { ContrastLegend, ContrastSelector, MethodName, type SelectedContrast, useContrast } from "./contrast.tsx";
import { FeatureList, requestFeatureSites, useFeatureSites } from "./feature-list.tsx";
import { MarkedText } from "./marked-text.tsx";
import type { Mark } from "./segments.ts";
import { useExplanation } from "./use-explanation.ts";

interface Props {
  example: Example;
  /** The labels that the model scores, best first. */
  ranked?: readonly string[];
  /** True while `ranked` is loading. An explanation that depends on it waits. */
  isRanking?: boolean;
  /** Shows weights only for the example's `prediction`, for a task with no labels to choose between. */
  isPredictionOnly?: boolean;
  /** Shown after the features. */
  children?: ComponentChildren;
}

function isWordLink(word: string, mark?: Mark): boolean {
  if (connection.editor) return true;
  return (!isCentroid.value && Boolean(mark?.features.length)) || canListExamples(createTextWordQuery(word));
}

/** An example's text with the words that its features name, and those features with their lines of code. */
export function ExplainedText({ example, ranked, isRanking, isPredictionOnly, children }: Props): JSX.Element {
  const { row, text, id } = example;
  const hasFeatures = model.value?.hasFeatures ?? false;
  const binary = detectBinaryKind(text);
  const [isSized, setSized] = getViewOption("sized words", true);
  const requestedContrast = useContrast(example, ranked);
  const contrast: SelectedContrast = isPredictionOnly
    ? { mode: "predicted", label: example.prediction }
    : requestedContrast;
  const { label, against } = contrast;
  const isWaiting = isRanking && (contrast.mode !== "predicted" || label !== example.prediction);
  const { prefix, ...response } = useExplanation({ row, label, against }, text, !hasFeatures || isWaiting);
  const explanation = response.value ?? prefix;
  const skipsUnseen = !connection.editor || binary !== undefined || (hasFeatures && !explanation);
  const unseenResponse = useEngineCall("unseenWords", { row }, { skip: skipsUnseen, scope: unfiltered });
  const collisions = useMemo(
    () => findCollisions(text, explanation, unseenResponse.value),
    [text, explanation, unseenResponse.value],
  );
  const sites = useFeatureSites(row, !response.value || isCentroid.value);
  const [selectedStart, setSelectedStart] = useState<number>();
  const [hoveredFeature, setHoveredFeature] = useState<number>();
  const [failure, setFailure] = useState<unknown>();
  const findMark = (start?: number): Mark | undefined => explanation?.words.find((mark) => mark.start === start);
  const word = findMark(selectedStart);

  /** Opens the source line of the word's highest-weighted feature, or the word's page if no feature has one. */
  const followWord = async (start: number, wordText: string): Promise<void> => {
    const names = findMark(start)?.features.map((index) => explanation?.features[index].name ?? "") ?? [];
    if (names.length === 0 || isCentroid.value) return showWord(wordText, id);
    setSelectedStart(start);
    const resolvedSites = sites.size > 0 || !connection.editor ? sites : await requestFeatureSites(row);
    const [site] = names.flatMap((name) => resolvedSites.get(name) ?? []);
    return site ? openSourceLocation(site) : showWord(wordText, id);
  };
  const followWeight = ({ start, dimension, features }: Mark): void => {
    if (dimension !== undefined) showDimension(dimension, id);
    else if (features.length > 0) setSelectedStart(start);
  };

  const hasWeights = explanation?.basis === "weights";
  const hasContributions = hasWeights || explanation?.basis === "attributions";
  const hasUnseen = Boolean(unseenResponse.value?.words.length);
  const labels = explanation?.labels ?? [];
  const isPerLabel = hasWeights || labels.length > 0;
  const displayedContrast = isPerLabel
    ? { label, against: hasWeights || labels.includes(against ?? "") ? against : undefined }
    : { label: example.prediction };
  const diagnostic = response.diagnostic ?? unseenResponse.diagnostic ?? (failure ? toDiagnostic(failure) : undefined);
  // Blue always favours the gold label, and orange the wrong label.
  return (
    <div class={`explained ${displayedContrast.label === example.gold ? "favours-gold" : "favours-error"}`}>
      <div class="explained-text">
        {(hasContributions || isPerLabel || hasUnseen) && (
          <div class="toolbar contrast">
            {explanation && <ContrastLegend explanation={explanation} {...displayedContrast} />}
            {explanation && <MethodName explanation={explanation} />}
            {hasUnseen && <span class="unseen">{describeUnseenWord(unseenResponse.value?.from)}</span>}
            {collisions.length > 0 && <span class="unseen collides"># hash collision</span>}
            <div class="toolbar">
              {isPerLabel && !isPredictionOnly && connection.editor && (
                <ContrastSelector labels={labels} ranked={ranked} selected={contrast} />
              )}
              {hasContributions && !binary && (
                <IconButton
                  icon="text-size"
                  label="Show weights as sizes and superscripts"
                  pressed={isSized}
                  onClick={() => setSized(!isSized)}
                />
              )}
            </div>
          </div>
        )}
        {binary && <BinaryFile row={row} kind={binary} />}
        {!text && !explanation?.isTabular && <p class="notice">This example has no text.</p>}
        {text && !binary && (
          <MarkedText
            text={text}
            tagged={example.taggedRanges}
            explanation={explanation}
            isSized={isSized}
            unseen={unseenResponse.value}
            selectedStart={selectedStart}
            hoveredFeature={hoveredFeature}
            onWordClick={(start, wordText) => void followWord(start, wordText).catch(setFailure)}
            isWordLink={isWordLink}
            onWeightClick={followWeight}
          />
        )}
      </div>
      {diagnostic && <ErrorNotice diagnostic={diagnostic} retry={response.retry ?? unseenResponse.retry} />}
      {response.value && (
        <FeatureList
          explanation={response.value}
          sites={sites}
          areWords={isCentroid.value}
          word={
            word && {
              text: text.slice(word.start, word.end),
              features: word.features,
              clear: () => setSelectedStart(undefined),
            }
          }
          onHover={setHoveredFeature}
        />
      )}
      <Collisions collisions={collisions} />
      {children}
      {!hasFeatures && model.value?.hasLabels && text && (
        <p class="quiet">
          <ManualLink page="scikit-learn">Add features and weights to see which words decided this</ManualLink>
        </p>
      )}
    </div>
  );
}
