import { getOvertNodes, type TreeShape } from "../../../src/core/text/bracketed-trees.ts";
import { abbreviateWords, type EvaluatedTree, isBracket, type Span } from "./evaluated-trees.ts";

/** A subtree with at most this many words is never folded. */
const MAX_UNFOLDED_WORDS = 7;

export interface Excerpt extends TreeShape {
  /** Each node's index in the full tree. A folded phrase's leaf maps to its first word. */
  origins: number[];
}

/**
 * Returns the part of the subtree at `root` that is relevant to `span`: the brackets that equal it, and those that
 * cross either boundary. Every other phrase is folded to its first and last word, and traces are omitted.
 */
export function createExcerpt({ tree, nodes }: EvaluatedTree, root: number, span: Span): Excerpt {
  const { labels, parents, isWord, starts, ends } = tree;
  const brackets = new Map(nodes.filter(isBracket).map((each) => [each.node, each]));
  const overtNodes = getOvertNodes(tree);
  const getDescendantWords = (node: number): number[] =>
    overtNodes.filter((word) => starts[word] >= starts[node] && starts[word] < ends[node]);
  const isRelevantToSpan = ({ start, end }: Span): boolean =>
    (start === span.start && end === span.end) || [span.start, span.end].some((edge) => start < edge && edge < end);
  const canFold = getDescendantWords(root).length > MAX_UNFOLDED_WORDS;

  const excerpt: Excerpt = { labels: [], parents: [], isWord: [], origins: [] };
  const addNode = (origin: number, label: string, parent: number): number => {
    excerpt.labels.push(label);
    excerpt.parents.push(parent);
    excerpt.isWord.push(isWord[origin]);
    return excerpt.origins.push(origin) - 1;
  };
  /** The nodes whose children are drawn, each with its index in the excerpt. */
  const expandedNodes = new Map([[root, addNode(root, labels[root], -1)]]);
  for (let node = root + 1; parents[node] >= root; node++) {
    const parent = expandedNodes.get(parents[node]);
    const words = parent === undefined ? [] : getDescendantWords(node);
    if (parent === undefined || words.length === 0) continue;
    const excerptIndex = addNode(node, labels[node], parent);
    const bracket = brackets.get(node);
    if (!canFold || words.length === 1 || !bracket || isRelevantToSpan(bracket)) expandedNodes.set(node, excerptIndex);
    else
      addNode(
        words[0],
        abbreviateWords(
          words.map((word) => labels[word]),
          1,
        ),
        excerptIndex,
      );
  }
  return excerpt;
}
