import { isPosTag, type TreeShape } from "../../src/core/text/bracketed-trees.ts";

const LEVEL_HEIGHT = 34;
export const LABEL_HEIGHT = 18;
const GAP = 12;
const MARGIN = 10;
/** The vertical distance from a tag to its word, which is less than `LEVEL_HEIGHT`. */
const WORD_OFFSET = 26;
/** In a deeper tree, words are not aligned in one row, which would be too far from most phrases. */
const MAX_WORD_ROW_Y = 9 * LEVEL_HEIGHT;

export interface NodePosition {
  /** The middle of the label. */
  x: number;
  y: number;
  width: number;
}

export interface TreeLayout {
  nodes: NodePosition[];
  width: number;
  height: number;
}

/** Words of a bracketed tree contain no spaces. A leaf with one is a folded phrase, and is drawn under a triangle. */
export function isFolded({ labels, isWord }: TreeShape, node: number): boolean {
  return isWord[node] && labels[node].includes(" ");
}

/** Words and their tags share two rows at the bottom, so that the sentence can be read along them, unless the tree is deep. */
export function layOutTree(tree: TreeShape, measureLabel: (label: string) => number): TreeLayout {
  const { labels, parents, isWord } = tree;
  const nodes = labels.map((label) => ({ x: 0, y: 0, width: measureLabel(label) }));
  const childrenWidths = labels.map(() => 0);
  const getSubtreeWidth = (node: number): number => Math.max(nodes[node].width + GAP, childrenWidths[node]);
  for (let node = labels.length - 1; node > 0; node--) childrenWidths[parents[node]] += getSubtreeWidth(node);

  const nextLeft: number[] = [];
  let bottom = 0;
  nodes.forEach((position, node) => {
    const parent = parents[node];
    const left = parent < 0 ? MARGIN : nextLeft[parent];
    if (parent >= 0) nextLeft[parent] += getSubtreeWidth(node);
    nextLeft[node] = left + (getSubtreeWidth(node) - childrenWidths[node]) / 2;
    position.x = left + getSubtreeWidth(node) / 2;
    position.y = parent < 0 ? MARGIN + LABEL_HEIGHT / 2 : nodes[parent].y + LEVEL_HEIGHT;
    if (!isWord[node]) bottom = Math.max(bottom, position.y);
  });
  nodes.forEach((position, node) => {
    if (bottom > MAX_WORD_ROW_Y) position.y -= isWord[node] ? LEVEL_HEIGHT - WORD_OFFSET : 0;
    else if (isWord[node])
      position.y = bottom + WORD_OFFSET + (isPosTag(tree, parents[node]) ? 0 : LEVEL_HEIGHT - WORD_OFFSET);
    else if (isPosTag(tree, node)) position.y = bottom;
  });
  centreOverChildren(nodes, parents);
  const maxY = nodes.reduce((max, { y }) => Math.max(max, y), 0);
  return { nodes, width: getSubtreeWidth(0) + 2 * MARGIN, height: maxY + LABEL_HEIGHT / 2 + MARGIN };
}

function centreOverChildren(nodes: NodePosition[], parents: readonly number[]): void {
  const lastChildX: number[] = nodes.map(() => Number.NaN);
  for (let node = nodes.length - 1; node > 0; node--) {
    const parent = parents[node];
    if (Number.isNaN(lastChildX[parent])) lastChildX[parent] = nodes[node].x;
    if (parent === node - 1) nodes[parent].x = (nodes[node].x + lastChildX[parent]) / 2;
  }
}

/** Every branch, as one SVG path. It slants for one level and then drops, so that no two cross. */
export function createBranchPath(tree: TreeShape, { nodes }: TreeLayout): string {
  const half = LABEL_HEIGHT / 2;
  return nodes
    .map(({ x, y, width }, node) => {
      const parent = nodes[tree.parents[node]];
      if (!parent) return "";
      const top = parent.y + (tree.labels[tree.parents[node]] ? half : 0);
      if (isFolded(tree, node)) return `M${parent.x} ${top}L${x - width / 2} ${y - half}h${width}Z`;
      return `M${parent.x} ${top}L${x} ${Math.min(y, parent.y + LEVEL_HEIGHT) - half}V${y - (tree.labels[node] ? half : 0)}`;
    })
    .join("");
}
