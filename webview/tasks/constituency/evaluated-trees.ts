import type { CallResponse } from "../../../src/engine/protocol.ts";
import type { NodeMark } from "../../trees/tree-node.tsx";

export type SentenceTrees = CallResponse<"sentenceTrees">;
export type EvaluatedTree = SentenceTrees["gold"];
export type EvaluatedNode = EvaluatedTree["nodes"][number];
export type Span = Pick<EvaluatedNode, "start" | "end">;

function containsSpan(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && outer.end >= inner.end;
}

export function isBracket({ status }: EvaluatedNode): boolean {
  return status !== "mistagged";
}

/** Returns the lowest bracket that contains `span`. */
export function findEnclosingBracket({ nodes }: EvaluatedTree, span: Span): EvaluatedNode | undefined {
  return nodes.findLast((each) => isBracket(each) && containsSpan(each, span));
}

/** Returns `node` if it was evaluated, or else its nearest evaluated ancestor. */
export function findEvaluatedAncestor({ tree, nodes }: EvaluatedTree, node: number): EvaluatedNode | undefined {
  const byNode = new Map(nodes.map((each) => [each.node, each]));
  let ancestor = node;
  while (ancestor >= 0 && !byNode.has(ancestor)) ancestor = tree.parents[ancestor];
  return byNode.get(ancestor);
}

/** Returns each tree's root for the smallest span that contains `span` and is a bracket in both trees. */
export function findCommonRoots(
  gold: EvaluatedTree,
  predicted: EvaluatedTree,
  span: Span,
): [gold: number, predicted: number] {
  const getEnclosingBrackets = ({ nodes }: EvaluatedTree): EvaluatedNode[] =>
    nodes.filter((each) => isBracket(each) && containsSpan(each, span));
  const [goldBrackets, predictedBrackets] = [getEnclosingBrackets(gold), getEnclosingBrackets(predicted)];
  const predictedSpans = new Set(predictedBrackets.map(({ start, end }) => `${start} ${end}`));
  const common = goldBrackets.findLast(({ start, end }) => predictedSpans.has(`${start} ${end}`));
  const findHighestNode = (nodes: EvaluatedNode[]): number =>
    (common && nodes.find((each) => containsSpan(common, each))?.node) ?? 0;
  return [findHighestNode(goldBrackets), findHighestNode(predictedBrackets)];
}

export function describeNode({ status, label, predictedLabel }: EvaluatedNode): string {
  return predictedLabel ? `${label} ${status} as ${predictedLabel}` : `${status} ${label}`;
}

export function getNodeMarks({ nodes }: EvaluatedTree): Map<number, NodeMark> {
  const wrongNodes = nodes.filter(({ status }) => status !== "matched");
  return new Map(wrongNodes.map((each) => [each.node, { tone: "wrong", title: describeNode(each) }]));
}

/** Joins `words`, and replaces all but `wordsPerEnd` at each end with an ellipsis. */
export function abbreviateWords(words: readonly string[], wordsPerEnd: number): string {
  const omittedCount = words.length - 2 * wordsPerEnd;
  return (omittedCount > 1 ? words.toSpliced(wordsPerEnd, omittedCount, "…") : words).join(" ");
}
