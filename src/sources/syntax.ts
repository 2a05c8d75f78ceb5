import { getOrInsertComputed } from "../core/collections/memoization.ts";
import type { NodeKind } from "./languages.ts";

/** A node of a file's syntax tree, as plain, language-independent data. */
export interface SyntaxNode {
  kind: NodeKind;
  /** Its field name in its parent: `left`, `key`, `body` and so on. */
  field: string;
  text: string;
  start: number;
  end: number;
  /** 1-based. */
  line: number;
  operator?: string;
  parent?: SyntaxNode;
  children: SyntaxNode[];
}

export interface Call {
  /** The last name of the callee: `put` in `counts.put(…)`. */
  name: string;
  /** The source text before the arguments. */
  callee: string;
  receiver?: SyntaxNode;
  positional: SyntaxNode[];
  keywords: Map<string, SyntaxNode>;
}

export function getChildByField(node: SyntaxNode | undefined, field: string): SyntaxNode | undefined {
  return node?.children.find((child) => child.field === field);
}

export function findAncestor(node: SyntaxNode, ...kinds: NodeKind[]): SyntaxNode | undefined {
  let ancestor = node.parent;
  while (ancestor && !kinds.includes(ancestor.kind)) ancestor = ancestor.parent;
  return ancestor;
}

export function containsNode(outer: SyntaxNode, inner: SyntaxNode): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Visits `node` and, unless `visit` returns false, its descendants. */
export function walkTree(node: SyntaxNode, visit: (node: SyntaxNode) => boolean): void {
  if (visit(node)) for (const child of node.children) walkTree(child, visit);
}

/** `b` for both `b` and `a.b`. */
export function getLastName(node: SyntaxNode | undefined): string {
  return (node?.kind === "member" ? getChildByField(node, "property") : node)?.text ?? "";
}

/** Returns a function's or class's name, or that of the variable or key that it is assigned to. */
export function getDefinedName(node: SyntaxNode | undefined): string {
  return getLastName(
    getChildByField(node, "name") ?? getChildByField(node?.parent, "left") ?? getChildByField(node?.parent, "key"),
  );
}

export function parseCall(node: SyntaxNode): Call {
  const callee = getChildByField(node, "function");
  const list = getChildByField(node, "arguments");
  const call: Call = {
    name: getLastName(callee),
    callee: node.text.slice(0, (callee?.end ?? node.start) - node.start),
    receiver: getChildByField(callee?.kind === "member" ? callee : node, "object"),
    positional: [],
    keywords: new Map(),
  };
  // A lone generator, as in `f(x for x in y)`, replaces the argument list.
  for (const argument of list?.kind === "comprehension" ? [list] : (list?.children ?? [])) {
    const value = argument.kind === "keyword" && getChildByField(argument, "value");
    if (value) call.keywords.set(getLastName(getChildByField(argument, "name")), value);
    else call.positional.push(argument);
  }
  return call;
}

/** The values that a conditional expression chooses between. */
export function getConditionalBranches(conditional: SyntaxNode): SyntaxNode[] {
  // Python's condition has no field name, and is the second child.
  const condition = getChildByField(conditional, "condition") ?? conditional.children[1];
  return conditional.children.filter((child) => child !== condition);
}

export function appendToGroup<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  getOrInsertComputed(lists, key, () => []).push(value);
}
