import { InputError } from "../errors.ts";

/** A bracketed tree, as parallel arrays of its nodes in preorder. */
export interface Tree {
  /** A bracket's label, which may be empty, or a word. */
  labels: string[];
  /** -1 for the root, which is node 0. */
  parents: number[];
  isWord: boolean[];
  /** A node covers the words numbered from `starts[node]` up to `ends[node]`. */
  starts: number[];
  ends: number[];
  /** The offset of the tree's first bracket in the text. */
  offset: number;
}

/** The part of a tree that rendering needs. */
export type TreeShape = Pick<Tree, "labels" | "parents" | "isWord">;

/** The tag of an empty element. */
export const TRACE_TAG = "-NONE-";

const OPEN_BRACKET = 40;
const CLOSE_BRACKET = 41;
/** Control characters count as spaces. Other Unicode spaces may be part of a word, as in "10 000". */
const SPACE = 32;

/** Yields each Penn-bracketed tree in `text`, regardless of line breaks. An `InputError` has the `range` of the error. */
export function* readTrees(text: string): Generator<Tree> {
  for (let offset = skipSpace(text, 0); offset < text.length;) {
    const { tree, end } = readTree(text, offset);
    yield tree;
    offset = skipSpace(text, end);
  }
}

/** Parses `text`, which must contain exactly one tree. */
export function parseTree(text: string): Tree {
  const [tree, second] = readTrees(text);
  if (!tree) throw createSyntaxError("there is no tree.", 0, 0);
  if (second) throw createSyntaxError("a second tree follows the first.", second.offset);
  return tree;
}

function readTree(text: string, offset: number): { tree: Tree; end: number } {
  if (text.charCodeAt(offset) === CLOSE_BRACKET)
    throw createSyntaxError("a bracket is closed that was never opened.", offset);
  if (text.charCodeAt(offset) !== OPEN_BRACKET)
    throw createSyntaxError("text lies outside every bracket.", offset, findWordEnd(text, offset));
  const tree: Tree = { labels: [], parents: [], isWord: [], starts: [], ends: [], offset };
  let openNode = -1;
  let wordCount = 0;
  for (let position = offset; position < text.length; position = skipSpace(text, position)) {
    const character = text.charCodeAt(position);
    if (character === CLOSE_BRACKET) {
      tree.ends[openNode] = wordCount;
      openNode = tree.parents[openNode];
      position++;
      if (openNode < 0) return { tree, end: position };
      continue;
    }
    const isWord = character !== OPEN_BRACKET;
    const start = isWord ? position : skipSpace(text, position + 1);
    position = findWordEnd(text, start);
    tree.labels.push(text.slice(start, position));
    tree.parents.push(openNode);
    tree.isWord.push(isWord);
    tree.starts.push(wordCount);
    if (isWord) wordCount++;
    else openNode = tree.labels.length - 1;
    tree.ends.push(wordCount);
  }
  throw createSyntaxError("a bracket is opened that is never closed.", offset);
}

function skipSpace(text: string, start: number): number {
  let position = start;
  while (position < text.length && text.charCodeAt(position) <= SPACE) position++;
  return position;
}

function findWordEnd(text: string, start: number): number {
  let position = start;
  for (; position < text.length; position++) {
    const character = text.charCodeAt(position);
    if (character <= SPACE || character === OPEN_BRACKET || character === CLOSE_BRACKET) break;
  }
  return position;
}

/** The caller prefixes `reason` with the file and line. */
function createSyntaxError(reason: string, start: number, end = start + 1): InputError {
  return new InputError(reason, { range: [start, end] });
}

/** Whether a node is a part-of-speech tag: a bracket around one word and nothing else. */
export function isPosTag({ parents, isWord }: TreeShape, node: number): boolean {
  return !isWord[node] && parents[node + 1] === node && isWord[node + 1] && parents[node + 2] !== node;
}

/** Returns the word nodes, excluding traces. */
export function getOvertNodes({ labels, isWord }: TreeShape): number[] {
  return [...labels.keys()].filter((node) => isWord[node] && labels[node - 1] !== TRACE_TAG);
}
