import type { JSX } from "preact";
import { isPosTag, type TreeShape } from "../../src/core/text/bracketed-trees.ts";
import { isFolded, LABEL_HEIGHT, type NodePosition } from "./layout.ts";

/** A box around a node: dashed orange for `wrong`, dotted for `plain`. */
export interface NodeMark {
  tone: "wrong" | "plain";
  /** The tooltip, which is also part of the accessible name. */
  title: string;
}

interface Props {
  tree: TreeShape;
  node: number;
  position: NodePosition;
  mark?: NodeMark;
  isSelected?: boolean;
  /** Makes a bracket a button. */
  button?: { isTabStop: boolean; onClick(): void; focusNode(node: number): void };
}

const boxStyles = {
  wrong: { stroke: "#b03c06", "stroke-dasharray": "4 2" },
  plain: { stroke: "#777", "stroke-dasharray": "1 2" },
};

/** Up gives the parent, Down the first child, and Left and Right the siblings. Returns `node` if there is none. */
function getNodeAfterKeyPress({ parents, isWord }: TreeShape, node: number, key: string): number | undefined {
  const target = {
    ArrowUp: parents[node],
    ArrowDown: parents.indexOf(node),
    ArrowLeft: node > 0 ? parents.lastIndexOf(parents[node], node - 1) : -1,
    ArrowRight: parents.indexOf(parents[node], node + 1),
  }[key];
  return target !== undefined && (target < 0 || isWord[target]) ? node : target;
}

export function TreeNode({ tree, node, position, mark, isSelected, button }: Props): JSX.Element {
  const kind = tree.isWord[node] ? "word" : isPosTag(tree, node) && !isFolded(tree, node + 1) ? "tag" : "phrase";
  const buttonAttributes = button &&
    kind !== "word" && {
      role: "button" as const,
      tabindex: button.isTabStop ? 0 : -1,
      "aria-label": [tree.labels[node] || "no label", mark?.title].filter(Boolean).join(": "),
      "aria-pressed": isSelected,
      onClick: button.onClick,
      onKeyDown: (event: KeyboardEvent) => {
        const target = event.altKey ? undefined : getNodeAfterKeyPress(tree, node, event.key);
        if (target !== undefined) button.focusNode(target);
        else if (event.key === "Enter" || event.key === " ") button.onClick();
        else return;
        event.preventDefault();
        event.stopPropagation();
      },
    };
  return (
    <g
      class={`tree-node tree-${kind} ${mark ? `tree-${mark.tone}` : ""} ${isSelected ? "tree-selected" : ""}`}
      transform={`translate(${position.x} ${position.y})`}
      {...buttonAttributes}
    >
      {mark && <title>{mark.title}</title>}
      <rect
        x={-position.width / 2 - 4}
        y={-LABEL_HEIGHT / 2}
        width={position.width + 8}
        height={LABEL_HEIGHT}
        rx={3}
        fill="none"
        {...(mark && boxStyles[mark.tone])}
      />
      <text y={4.5} font-weight={kind === "phrase" ? 600 : undefined} fill={kind === "tag" ? "#555" : "#000"}>
        {tree.labels[node]}
      </text>
    </g>
  );
}
