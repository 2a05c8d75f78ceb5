import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { findLowerBound } from "../../../src/core/collections/sorting.ts";
import { createPairLinks, labelFieldNames, tagFieldNames } from "../../../src/core/metrics/label-pairs.ts";
import { createModelComparison } from "../../../src/core/query/build.ts";
import { IconButton } from "../../controls.tsx";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import { LocationLink } from "../../links.tsx";
import { modelName, unfiltered } from "../../state.ts";
import { ErrorTable } from "../../structures/error-table.tsx";
import { type ErrorSelection, useItemSelection } from "../../structures/selection.ts";
import { SentenceText } from "../../structures/sentence-text.tsx";
import { ErrorStepper } from "../../structures/stepper.tsx";
import { TreeDiagram } from "../../trees/tree-diagram.tsx";
import type { Example } from "../views.ts";
import "./constituency.css";
import type { NodeMark } from "../../trees/tree-node.tsx";
import {
  abbreviateWords,
  describeNode,
  type EvaluatedNode,
  findEnclosingBracket,
  findEvaluatedAncestor,
  getNodeMarks,
  type SentenceTrees,
} from "./evaluated-trees.ts";
import { SideBySide } from "./side-by-side.tsx";

/** How many words of a long bracket are quoted from each end. */
const QUOTED_WORD_COUNT = 4;

export function Document({ example }: { example: Example }): JSX.Element {
  return (
    <AsyncContent request={useEngineCall("sentenceTrees", { row: example.row }, { scope: unfiltered })}>
      {(trees) => <Trees id={example.id} trees={trees} />}
    </AsyncContent>
  );
}

/** Returns the queries that match a node's error, the most specific first. */
function getErrorQueries({ status, label, predictedLabel }: EvaluatedNode): string[] {
  const model = modelName.value;
  const pair = predictedLabel
    ? [createPairLinks(model, status === "mistagged" ? tagFieldNames : labelFieldNames).cell(label, predictedLabel)]
    : [];
  return [...pair, createModelComparison(model, status, label), createModelComparison(model, "error", status)];
}

/** Returns the gold nodes, then the unmatched predicted brackets, and the indexes of the errors, left to right. */
function collectSelectableNodes({ gold, predicted }: SentenceTrees): {
  selectableNodes: EvaluatedNode[];
  errors: number[];
  marks: Map<number, NodeMark>;
} {
  const addedBrackets = predicted?.nodes.filter(({ status }) => status === "extra" || status === "crossing") ?? [];
  const selectableNodes = [...gold.nodes, ...addedBrackets];
  const errors = [...selectableNodes.keys()]
    .filter((index) => !["matched", "mistagged"].includes(selectableNodes[index].status))
    .sort(
      (first, second) =>
        selectableNodes[first].start - selectableNodes[second].start ||
        selectableNodes[second].end - selectableNodes[first].end,
    );
  const marks = getNodeMarks(gold);
  for (const bracket of addedBrackets) {
    const node = findEnclosingBracket(gold, bracket)?.node ?? 0;
    if (!marks.has(node)) marks.set(node, { tone: "plain", title: `holds ${describeNode(bracket)}` });
  }
  return { selectableNodes, errors, marks };
}

function Trees({ id, trees }: { id: string; trees: SentenceTrees }): JSX.Element {
  const { words, scoredWordIndexes, gold, predicted, failure, location } = trees;
  const { selectableNodes, errors, marks } = useMemo(() => collectSelectableNodes(trees), [trees]);
  const queries = selectableNodes.map(getErrorQueries);
  const [selectedIndex, select] = useItemSelection([id, modelName.value], queries);
  const selectedNode: EvaluatedNode | undefined = selectableNodes[selectedIndex ?? -1];
  const getGoldNode = (evaluated: EvaluatedNode): number =>
    gold.nodes.includes(evaluated) ? evaluated.node : (findEnclosingBracket(gold, evaluated)?.node ?? 0);
  const selectedGoldNode = selectedNode && getGoldNode(selectedNode);
  const quoteSpan = ({ start, end }: EvaluatedNode): string =>
    abbreviateWords(words.slice(scoredWordIndexes[start], scoredWordIndexes[end - 1] + 1), QUOTED_WORD_COUNT);
  const onWordClick = (position: number): void => {
    const start = Math.min(findLowerBound(scoredWordIndexes, position), scoredWordIndexes.length - 1);
    select(selectableNodes.indexOf(findEnclosingBracket(gold, { start, end: start + 1 }) ?? selectableNodes[0]));
  };
  const onNodeClick = (node: number): void => {
    const nodeIndex = selectableNodes.indexOf(findEvaluatedAncestor(gold, node) ?? selectableNodes[0]);
    const containsError = marks.get(node)?.tone === "plain";
    select(containsError ? errors.find((error) => getGoldNode(selectableNodes[error]) === node) : nodeIndex);
  };

  const selection: ErrorSelection = { errors, selectedIndex, select };
  return (
    <div class="structure">
      <SentenceText
        words={words}
        getWordState={(position) => ({
          isSelected:
            selectedNode &&
            position >= scoredWordIndexes[selectedNode.start] &&
            position <= scoredWordIndexes[selectedNode.end - 1],
        })}
        onWordClick={selectableNodes.length > 0 ? onWordClick : undefined}
      />
      {failure && (
        <p class="wrong-ink">
          Left out of the metrics: {failure}. {location && <LocationLink location={location} />}
        </p>
      )}
      {selectableNodes.length > 0 && (
        <ErrorStepper {...selection} location={location}>
          <span class="constituency-key wrong-ink">wrong</span>
          <span class="constituency-key">holds an added bracket</span>
        </ErrorStepper>
      )}
      {selectedNode && predicted && (
        <SideBySide gold={gold} predicted={predicted} selectedNode={selectedNode}>
          <p class="clipped" role="status">
            <strong>{describeNode(selectedNode)}</strong> “{quoteSpan(selectedNode)}”
          </p>
          <span class="spacer" />
          <IconButton icon="close" label="Close the subtrees" onClick={() => select()} />
        </SideBySide>
      )}
      <TreeDiagram
        tree={gold.tree}
        name="Gold tree"
        heading="Gold tree"
        anchorNode={
          selectedGoldNode ??
          (errors.length > 0 ? getGoldNode(selectableNodes[errors[0]]) : gold.tree.isWord.indexOf(true))
        }
        getMark={(node) => marks.get(node)}
        isSelected={(node) => node === selectedGoldNode}
        onNodeClick={selectableNodes.length > 0 ? onNodeClick : undefined}
      />
      {failure && predicted && (
        <TreeDiagram
          tree={predicted.tree}
          name="Predicted tree"
          heading="Predicted tree"
          anchorNode={predicted.tree.isWord.indexOf(true)}
        />
      )}
      <ErrorTable
        {...selection}
        headings={["words", "error"]}
        getRow={(error) => ({
          words: quoteSpan(selectableNodes[error]),
          kind: describeNode(selectableNodes[error]),
          query: queries[error][0],
        })}
      />
    </div>
  );
}
