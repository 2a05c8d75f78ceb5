import type { Binding, Bindings } from "./bindings.ts";
import { entryCalls, iteratingCalls, listFactoryPattern } from "./idioms.ts";
import { getChildByField, getConditionalBranches, getLastName, parseCall, type SyntaxNode } from "./syntax.ts";
import { MAX_FORM_COUNT } from "./templates.ts";

const MAX_FLOW_DEPTH = 24;

/** Memoizes a recursive `compute`. The result is `fallback` for an undefined key, a cycle or excessive depth. */
export function memoizeRecursive<Key, Value>(
  fallback: Value,
  compute: (key: Key) => Value,
): (key: Key | undefined) => Value {
  const cache = new Map<Key, Value>();
  let depth = 0;
  return (key) => {
    if (key === undefined) return fallback;
    let value = cache.get(key);
    if (value !== undefined || depth > MAX_FLOW_DEPTH) return value ?? fallback;
    cache.set(key, fallback);
    depth++;
    value = compute(key);
    depth--;
    cache.set(key, value);
    return value;
  };
}

/** Returns a key's source text, without quotes. */
function getKeyText(key: SyntaxNode | undefined): string | undefined {
  return key?.kind === "string" ? key.text.slice(1, -1) : key?.text;
}

/** Tracks values through one file's variables, parameters, loops and collections. */
export class DataFlow {
  readonly bindings: Bindings;

  constructor(bindings: Bindings) {
    this.bindings = bindings;
  }

  /** Returns the expressions that `binding` can assign to its variable. */
  getBindingValues(binding: Binding): SyntaxNode[] {
    const { kind, value, path } = binding;
    let values =
      kind === "looped" ? this.getItems(value) : [...this.bindings.getArguments(binding), ...(value ? [value] : [])];
    for (const key of path) values = values.flatMap((container) => this.selectValues(container, key));
    return values;
  }

  /** Returns the possible values of `table[key]`, `table.key` or a call of one of the file's functions. */
  resolveAccess(node: SyntaxNode): SyntaxNode[] {
    if (node.kind === "call") {
      const definitions = this.bindings.functions.get(parseCall(node).name) ?? [];
      return definitions.flatMap((definition) => this.bindings.returns.get(definition) ?? []);
    }
    const table = getChildByField(node, "object");
    if (node.kind === "member") return this.selectValues(table, getLastName(node));
    const key = getChildByField(node, "key");
    if (key?.kind === "constant") return this.selectValues(table, Number(key.text));
    return this.selectValues(table, key?.kind === "string" ? getKeyText(key) : undefined);
  }

  /** Returns the expressions that `node` resolves to, or `node` itself if there are none. */
  readonly getOrigins: (node: SyntaxNode | undefined) => SyntaxNode[] = memoizeRecursive<SyntaxNode, SyntaxNode[]>(
    [],
    (node) => {
      let sources: SyntaxNode[] = [];
      if (node.kind === "choice") sources = getConditionalBranches(node);
      if (node.kind === "member" || node.kind === "index" || node.kind === "call") sources = this.resolveAccess(node);
      if (node.kind === "name" || (node.kind === "member" && sources.length === 0)) {
        sources = this.bindings.getReachingBindings(node).flatMap((binding) => this.getBindingValues(binding));
      }
      const origins = deduplicateAndLimit(sources.flatMap((source) => this.getOrigins(source)));
      return origins.length > 0 ? origins : [node];
    },
  );

  /** Returns the items that iterating over `node` yields. */
  readonly getItems: (node: SyntaxNode | undefined) => SyntaxNode[] = memoizeRecursive<SyntaxNode, SyntaxNode[]>(
    [],
    (node) => deduplicateAndLimit(this.getOrigins(node).flatMap((origin) => this.getDirectItems(origin))),
  );

  private getDirectItems(node: SyntaxNode): SyntaxNode[] {
    if (node.kind === "list") return node.children;
    if (node.kind === "mapping") return node.children.flatMap((pair) => getChildByField(pair, "key") ?? []);
    if (node.kind === "comprehension") return node.children.slice(0, 1);
    if (node.kind === "binary" && node.operator !== "%") return node.children.flatMap((side) => this.getItems(side));
    if (node.kind !== "call") return [];
    const { name, callee, receiver, positional } = parseCall(node);
    const iterable = positional[0] ?? receiver;
    if (listFactoryPattern.test(callee)) return positional;
    if (iteratingCalls.has(name)) return this.getItems(iterable);
    if (entryCalls.has(name))
      return this.getOrigins(iterable).flatMap((origin) => (origin.kind === "mapping" ? origin.children : []));
    const columns = name === "zip" ? positional : name === "enumerate" ? [undefined, iterable] : [];
    // Each item goes in a tuple of its own, at its column's position.
    const blank: SyntaxNode = { ...node, kind: "other", children: [] };
    return columns.flatMap((column, position) =>
      this.getItems(column).map((item) => ({
        ...blank,
        kind: "list" as const,
        children: [...Array(position).fill(blank), item],
      })),
    );
  }

  /** The values at a position or key of a tuple or mapping, or all of them without a key. */
  selectValues(table: SyntaxNode | undefined, key: number | string | undefined): SyntaxNode[] {
    return this.getOrigins(table).flatMap(({ kind, children }) => {
      if (kind === "list" || kind === "pair") {
        return key === undefined ? children : typeof key === "number" ? (children[key] ?? []) : [];
      }
      if (kind !== "mapping") return [];
      const pairs = children.filter(
        (pair) => key === undefined || getKeyText(getChildByField(pair, "key")) === String(key),
      );
      return pairs.flatMap((pair) => getChildByField(pair, "value") ?? []);
    });
  }
}

function deduplicateAndLimit(nodes: SyntaxNode[]): SyntaxNode[] {
  return nodes.length > 1 ? [...new Set(nodes)].slice(0, MAX_FORM_COUNT) : nodes;
}
