import { InputError } from "../../core/errors.ts";
import { getOvertNodes, isPosTag, readTrees, TRACE_TAG, type Tree } from "../../core/text/bracketed-trees.ts";
import type { DataFile } from "../../data/files/data-file.ts";
import { quoteValue } from "../../data/message-format.ts";
import { LabelTable, type Treebank } from "../../data/treebanks.ts";

/** The tags and labels that EVALB deletes under COLLINS.prm. */
const DELETED_LABELS = ["TOP", TRACE_TAG, ",", ":", "``", "''", "."];

/** Truncates a label at its first `-` or `=`, and maps PRT to ADVP. */
function normalizePhraseLabel(rawLabel: string): string {
  if (rawLabel === TRACE_TAG) return rawLabel;
  const [label] = rawLabel.split(/[-=]/);
  return label === "PRT" ? "ADVP" : label || "(no label)";
}

export interface LabelTables {
  phrases: LabelTable;
  tags: LabelTable;
}

/** The deleted labels take the lowest codes of both tables. */
export function createLabelTables(): LabelTables {
  const labels = { phrases: new LabelTable(normalizePhraseLabel), tags: new LabelTable() };
  for (const label of DELETED_LABELS) {
    labels.tags.getCode(label);
    labels.phrases.getCode(label);
  }
  return labels;
}

/**
 * The scored brackets of all sentences, parents first: those of row r lie in `offsets[r] .. offsets[r + 1]`.
 * Each covers the scored words from its start up to its end.
 */
export interface Brackets {
  offsets: number[];
  labels: number[];
  starts: number[];
  ends: number[];
  /** Each bracket's node in its tree. */
  nodes: number[];
}

export interface Trees extends Treebank {
  /** The file's content, from which a tree is parsed again for display. */
  text: string;
  textOffsets: number[];
  /** With punctuation and without traces, as EVALB counts. */
  lengths: number[];
  tags: { offsets: number[]; codes: number[] };
  brackets: Brackets;
}

export async function readTreeFile(file: DataFile, labels: LabelTables): Promise<Trees> {
  const text = await file.text();
  const trees: Trees = {
    file,
    text,
    textOffsets: [],
    lines: [],
    words: [],
    lengths: [],
    tags: { offsets: [0], codes: [] },
    brackets: { offsets: [0], labels: [], starts: [], ends: [], nodes: [] },
  };
  const getLineNumber = createLineCounter(text);
  try {
    for (const tree of readTrees(text)) {
      const line = getLineNumber(tree.offset);
      trees.textOffsets.push(tree.offset);
      trees.lines.push(line);
      addTree(trees, tree, labels);
      labels.phrases.checkLabelLimit(file, line);
      labels.tags.checkLabelLimit(file, line);
    }
  } catch (error) {
    if (!(error instanceof InputError && error.diagnostic.range)) throw error;
    const line = getLineNumber(error.diagnostic.range[0]);
    throw file.createInputError(error.message, { line, excerpt: await file.readLine(line) });
  }
  return trees;
}

/** Creates a function that maps an offset in `text` to its line number. Offsets must be passed in ascending order. */
function createLineCounter(text: string): (offset: number) => number {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  return (offset) => {
    for (; lineEnd >= 0 && lineEnd < offset; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    return line;
  };
}

function addTree({ brackets, tags, ...trees }: Trees, tree: Tree, tables: LabelTables): void {
  const { labels, isWord, parents, starts, ends } = tree;
  const words: string[] = [];
  const scoredBefore = [0];
  let length = 0;
  for (let node = 1; node < labels.length; node++) {
    if (!isWord[node]) continue;
    if (!isPosTag(tree, parents[node])) {
      const reason = `the word ${quoteValue(labels[node])} has no tag of its own, as in (NN word). Is a bracket misplaced?`;
      throw new InputError(reason, { range: [tree.offset, tree.offset + 1] });
    }
    const tag = tables.tags.getCode(labels[node - 1]);
    if (labels[node - 1] !== TRACE_TAG) length++;
    if (tag >= DELETED_LABELS.length) {
      words.push(labels[node]);
      tags.codes.push(tag);
    }
    scoredBefore.push(words.length);
  }
  for (let node = 0; node < labels.length; node++) {
    if (isWord[node] || isWord[node + 1]) continue;
    const start = scoredBefore[starts[node]];
    const end = scoredBefore[ends[node]];
    if (start === end) continue;
    const label = tables.phrases.getCode(labels[node]);
    if (label < DELETED_LABELS.length) continue;
    brackets.labels.push(label);
    brackets.starts.push(start);
    brackets.ends.push(end);
    brackets.nodes.push(node);
  }
  brackets.offsets.push(brackets.labels.length);
  tags.offsets.push(tags.codes.length);
  trees.words.push(words.join("\t"));
  trees.lengths.push(length);
}

export function getTree({ text, textOffsets }: Trees, index: number): Tree {
  const [tree] = readTrees(text.slice(textOffsets[index], textOffsets[index + 1]));
  return tree;
}

export function getScoredNodes(tree: Tree): number[] {
  return getOvertNodes(tree).filter((node) => !DELETED_LABELS.includes(tree.labels[node - 1]));
}

export function getSentenceText(trees: Trees, index: number): string {
  const tree = getTree(trees, index);
  return getOvertNodes(tree)
    .map((node) => tree.labels[node])
    .join(" ");
}
