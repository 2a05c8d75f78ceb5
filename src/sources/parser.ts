import { join } from "node:path";
import treeSitter, { type TreeCursor } from "@vscode/tree-sitter-wasm";
import { getOrInsertComputed } from "../core/collections/memoization.ts";
import type { Language, NodeKind } from "./languages.ts";
import type { SyntaxNode } from "./syntax.ts";

interface ParseResult {
  root: SyntaxNode;
  /** Separate from the tree, so that no comment is mistaken for an argument or an item. */
  comments: SyntaxNode[];
}

export type Parse = (text: string) => ParseResult;

/** Only generated code nests deeper, and it would overflow the stack. */
const MAX_NESTING_DEPTH = 200;

let runtime: Promise<void> | undefined;
const parsers = new Map<Language, Promise<Parse>>();

/** Loads a grammar once for the process, since WebAssembly modules cannot be unloaded. */
export function loadParser(grammarDirectory: string, language: Language): Promise<Parse> {
  return getOrInsertComputed(parsers, language, () => createParser(grammarDirectory, language));
}

async function createParser(grammarDirectory: string, language: Language): Promise<Parse> {
  runtime ??= treeSitter.Parser.init({ locateFile: (name: string) => join(grammarDirectory, name) });
  await runtime;
  const grammar = await treeSitter.Language.load(join(grammarDirectory, `tree-sitter-${language.grammar}.wasm`));
  const parser = new treeSitter.Parser().setLanguage(grammar);
  const kinds = new Map(
    Object.entries(language.kinds).flatMap(([kind, types]) =>
      types.split(/\s+/).map((type) => [type, kind as NodeKind]),
    ),
  );
  return (text) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error(`The ${language.grammar} grammar returned no syntax tree.`);
    const cursor = tree.walk();
    try {
      return copyTree(cursor, text, kinds, language.fieldAliases);
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}

/** Every step through tree-sitter's tree is a call into WebAssembly, so it is walked once and then freed. */
function copyTree(
  cursor: TreeCursor,
  source: string,
  kinds: Map<string, NodeKind>,
  fieldAliases: Language["fieldAliases"],
): ParseResult {
  const comments: SyntaxNode[] = [];
  let line = 1;
  let lineEnd = source.indexOf("\n");

  function copyNode(type: string, kind: NodeKind, depth: number): SyntaxNode {
    const start = cursor.startIndex;
    const end = cursor.endIndex;
    for (; lineEnd >= 0 && lineEnd < start; lineEnd = source.indexOf("\n", lineEnd + 1)) line++;
    const node: SyntaxNode = { kind, field: "", text: source.slice(start, end), start, end, line, children: [] };
    if (kind === "name" || depth > MAX_NESTING_DEPTH || !cursor.gotoFirstChild()) return node;
    do {
      if (cursor.nodeIsNamed) appendChild(node, type, depth);
      else if (kind === "binary" || kind === "assignment") node.operator = cursor.nodeType;
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return kind === "wrapper"
      ? (node.children.find((child) => child.field === "value") ?? node.children[0] ?? node)
      : node;
  }

  function appendChild(parent: SyntaxNode, parentType: string, depth: number): void {
    const type = cursor.nodeType;
    const kind = kinds.get(type) ?? "other";
    if (kind === "skipped" || (parent.kind === "string" && kind !== "interpolation")) return;
    const field = cursor.currentFieldName;
    const child = copyNode(type, kind, depth + 1);
    child.field = field ? (fieldAliases[`${parentType}.${field}`] ?? field) : "";
    child.parent = parent;
    (kind === "comment" ? comments : parent.children).push(child);
  }

  return { root: copyNode("", "block", 0), comments };
}
