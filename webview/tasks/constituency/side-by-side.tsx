import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { TreeDiagram } from "../../trees/tree-diagram.tsx";
import "./constituency.css";
import { type EvaluatedNode, type EvaluatedTree, findCommonRoots, getNodeMarks } from "./evaluated-trees.ts";
import { createExcerpt } from "./excerpt.ts";

interface Props {
  gold: EvaluatedTree;
  predicted: EvaluatedTree;
  selectedNode: EvaluatedNode;
  /** The heading. */
  children: ComponentChildren;
}

export function SideBySide({ gold, predicted, selectedNode, children }: Props): JSX.Element {
  const section = useRef<HTMLElement>(null);
  const [goldRoot, predictedRoot] = findCommonRoots(gold, predicted, selectedNode);
  useEffect(() => void section.current?.scrollIntoView({ block: "nearest" }), [selectedNode]);
  return (
    <section ref={section} class="constituency-subtrees" aria-label="Subtrees">
      <div class="toolbar">{children}</div>
      <Subtree side="Gold" evaluated={gold} root={goldRoot} selectedNode={selectedNode} />
      <Subtree side="Predicted" evaluated={predicted} root={predictedRoot} selectedNode={selectedNode} />
    </section>
  );
}

interface SubtreeProps {
  side: "Gold" | "Predicted";
  evaluated: EvaluatedTree;
  root: number;
  selectedNode: EvaluatedNode;
}

/** The selected bracket's words are highlighted in both trees, so that they can be found in the one that lacks it. */
function Subtree({ side, evaluated, root, selectedNode }: SubtreeProps): JSX.Element {
  const excerpt = useMemo(() => createExcerpt(evaluated, root, selectedNode), [evaluated, root, selectedNode]);
  const marks = useMemo(() => getNodeMarks(evaluated), [evaluated]);
  const { origins, isWord } = excerpt;
  const { start, end, status } = selectedNode;
  const matchingNode = evaluated.nodes.includes(selectedNode)
    ? selectedNode
    : evaluated.nodes.find((each) => each.start === start && each.end === end && each.status === status);
  const isSelected = (node: number): boolean =>
    isWord[node]
      ? origins[node] >= evaluated.scored[start] && origins[node] <= evaluated.scored[end - 1]
      : origins[node] === matchingNode?.node;
  return (
    <TreeDiagram
      tree={excerpt}
      name={`${side} subtree`}
      heading={side}
      anchorNode={[...origins.keys()].find(isSelected) ?? 0}
      getMark={(node) => marks.get(origins[node])}
      isSelected={isSelected}
    />
  );
}
