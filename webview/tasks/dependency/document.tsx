import type { JSX } from "preact";
import { createPairLinks, labelFieldNames, tagFieldNames } from "../../../src/core/metrics/label-pairs.ts";
import { createModelComparison } from "../../../src/core/query/build.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import { modelName, unfiltered } from "../../state.ts";
import { ErrorTable } from "../../structures/error-table.tsx";
import { type ErrorSelection, useItemSelection } from "../../structures/selection.ts";
import { SentenceText } from "../../structures/sentence-text.tsx";
import { ErrorStepper } from "../../structures/stepper.tsx";
import type { Example } from "../views.ts";
import { Arcs, isHeadPosition, type Word } from "./arcs.tsx";

export function Document({ example }: { example: Example }): JSX.Element {
  return (
    <AsyncContent request={useEngineCall("sentenceArcs", { row: example.row }, { scope: unfiltered })}>
      {(sentence) => <Parse id={example.id} {...sentence} />}
    </AsyncContent>
  );
}

/** Returns the queries that match a word's errors. The first is the most specific to its arc's error. */
function getErrorQueries({ status, gold, predicted, lengthBin }: Word): string[] {
  const model = modelName.value;
  if (!status || !predicted) return [];
  const relationQuery = createPairLinks(model, labelFieldNames).cell(gold.relation, predicted.relation);
  const tagQuery = createPairLinks(model, tagFieldNames).cell(gold.tag, predicted.tag);
  if (status === "right") return [relationQuery, tagQuery];
  const errorQueries = [
    createModelComparison(model, status, gold.relation),
    createModelComparison(model, "error", status),
    createModelComparison(model, "wrong_arc", lengthBin),
  ];
  return status === "wrong_head"
    ? [...errorQueries, relationQuery, tagQuery]
    : [relationQuery, ...errorQueries, tagQuery];
}

function Parse({ id, words, location }: CallResponse<"sentenceArcs"> & { id: string }): JSX.Element {
  const queries = words.map(getErrorQueries);
  const [selectedIndex, select] = useItemSelection([id], queries);
  const errors = [...words.keys()].filter((word) => (words[word].status ?? "right") !== "right");
  const formatArc = ({ head, relation }: Word["gold"]): string =>
    head === 0 ? relation : `${relation} of “${words[head - 1].form}”`;
  const describeWord = (word: number): string => {
    const { form, gold, predicted, status } = words[word];
    const predictionText = predicted && status !== "right" ? `, predicted ${formatArc(predicted)}` : "";
    return `“${form}” is ${formatArc(gold)}${predictionText}`;
  };

  const selection: ErrorSelection = { errors, selectedIndex, select };
  const toggleWord = (word: number): void => select(word === selectedIndex ? undefined : word);
  return (
    <div class="structure">
      <SentenceText
        words={words.map(({ form }) => form)}
        getWordState={(word) => ({
          isWrong: errors.includes(word),
          isSelected: word === selectedIndex,
          isLinked: isHeadPosition(words[selectedIndex ?? -1], word),
        })}
        onWordClick={toggleWord}
      />
      {location && (
        <ErrorStepper {...selection} location={location}>
          gold above, predicted below <span class="dependency-key-head">wrong head</span>
          <span class="dependency-relation predicted differs">wrong label</span>
        </ErrorStepper>
      )}
      <Arcs words={words} selectedIndex={selectedIndex} select={toggleWord} describeWord={describeWord} />
      <p role="status">
        {selectedIndex === undefined ? (
          <span class="quiet">Select a word to bring its arcs forward.</span>
        ) : (
          describeWord(selectedIndex)
        )}
      </p>
      <ErrorTable
        {...selection}
        headings={["word", "gold", "predicted", "error"]}
        getRow={(word) => {
          const { form, gold, predicted = gold, status = "" } = words[word];
          return {
            words: form,
            details: [gold, predicted].map(formatArc),
            kind: status.replace("_", " "),
            query: queries[word][0],
          };
        }}
      />
    </div>
  );
}
