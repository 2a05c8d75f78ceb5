import { createLabelBreakdown, createLengthBreakdown, type ParseOverview } from "../../core/metrics/breakdowns.ts";
import { computePairConfusion } from "../../core/metrics/label-pairs.ts";
import type { SourceLocation } from "../../core/source-location.ts";
import { getOvertNodes, type Tree } from "../../core/text/bracketed-trees.ts";
import type { Selection } from "../task.ts";
import { type MatchStatus, matchStatuses } from "./matching.ts";
import type { ConstituencyOutcomes } from "./outcomes.ts";
import { describeWordMismatch } from "./read.ts";
import { getScoredNodes, getTree, type Trees } from "./trees.ts";

/** A scored node. Its span counts the scored words, which are the same in both trees. */
interface EvaluatedNode {
  node: number;
  start: number;
  end: number;
  /** As scored, without function tags. */
  label: string;
  status: MatchStatus | "mistagged";
  /** The predicted label of a relabelled or mistagged gold node. */
  predictedLabel?: string;
}

interface EvaluatedTree {
  tree: Tree;
  /** The node of each scored word. */
  scored: number[];
  /** The brackets, parents first, and then the wrong tags. */
  nodes: EvaluatedNode[];
}

export interface SentenceTrees {
  /** The words without traces, and the index in `words` of each scored word. */
  words: string[];
  scoredWordIndexes: number[];
  gold: EvaluatedTree;
  predicted?: EvaluatedTree;
  /** Why the parse is not scored. */
  failure?: string;
  /** The source location of the predicted parse. */
  location?: SourceLocation;
}

export function computeBracketOverview({ model, outcomes, rows }: Selection<ConstituencyOutcomes>): ParseOverview {
  const { name } = model.source;
  const scores = { precision: "P", recall: "R", f1: "F1" };
  return {
    ...createLabelBreakdown(name, outcomes.countLabels(rows)),
    byLength: createLengthBreakdown(
      { model: name, outcomes, rows },
      { field: "length", lengths: outcomes.gold.lengths },
      scores,
    ),
    labels: computePairConfusion(outcomes.relabellings(), rows),
    tags: computePairConfusion(outcomes.tags, rows),
  };
}

function createUnevaluatedTree(tree: Tree): EvaluatedTree {
  return { tree, scored: getScoredNodes(tree), nodes: [] };
}

function createEvaluatedTree(
  outcomes: ConstituencyOutcomes,
  side: "gold" | "predicted",
  row: number,
  tree: Tree,
): EvaluatedTree {
  const { matching, parser, tags } = outcomes;
  const { names } = outcomes.labels.phrases;
  const [{ brackets }, index] = side === "gold" ? [outcomes.gold, row] : [parser.treebank, parser.treeIndexes[row]];
  const { scored, nodes } = createUnevaluatedTree(tree);
  for (let bracket = brackets.offsets[index]; bracket < brackets.offsets[index + 1]; bracket++) {
    const status = matchStatuses[matching[side][bracket]];
    nodes.push({
      node: brackets.nodes[bracket],
      start: brackets.starts[bracket],
      end: brackets.ends[bracket],
      label: names[brackets.labels[bracket]],
      status,
      predictedLabel: side === "gold" && status === "relabelled" ? names[matching.predictedLabels[bracket]] : undefined,
    });
  }
  scored.forEach((node, start) => {
    const word = tags.offsets[row] + start;
    if (tags.gold[word] === tags.predicted[word]) return;
    const predictedLabel = side === "gold" ? tags.labels[tags.predicted[word]] : undefined;
    nodes.push({
      node: node - 1,
      start,
      end: start + 1,
      label: tree.labels[node - 1],
      status: "mistagged",
      predictedLabel,
    });
  });
  return { tree, scored, nodes };
}

export function getSentenceTrees(gold: Trees, outcomes: ConstituencyOutcomes | undefined, row: number): SentenceTrees {
  const tree = getTree(gold, row);
  const [overtNodes, scored] = [getOvertNodes(tree), new Set(getScoredNodes(tree))];
  const sentence = {
    words: overtNodes.map((node) => tree.labels[node]),
    scoredWordIndexes: [...overtNodes.keys()].filter((location) => scored.has(overtNodes[location])),
    gold: createUnevaluatedTree(tree),
  };
  if (!outcomes || scored.size === 0) return sentence;
  const { treebank, treeIndexes, failed } = outcomes.parser;
  const location = { file: treebank.file.path, line: treebank.lines[treeIndexes[row]] ?? row + 1 };
  if (!treebank.words[treeIndexes[row]]) return { ...sentence, location, failure: "the parse is empty" };
  const predictedTree = getTree(treebank, treeIndexes[row]);
  if (failed[row]) {
    const failure = describeWordMismatch(gold, row, treebank, treeIndexes[row]);
    return { ...sentence, location, failure, predicted: createUnevaluatedTree(predictedTree) };
  }
  return {
    ...sentence,
    location,
    gold: createEvaluatedTree(outcomes, "gold", row, tree),
    predicted: createEvaluatedTree(outcomes, "predicted", row, predictedTree),
  };
}
