// Recognizes how data frame code creates and modifies columns.
import type { Bindings } from "./bindings.ts";
import { prefixNamePattern } from "./idioms.ts";
import { getChildByField, parseCall, type SyntaxNode } from "./syntax.ts";

/** Whether `key` is the key of an assignment that reads the same column, as in `df["a"] = df["a"].fillna(0)`. */
export function isColumnUpdate(key: SyntaxNode): boolean {
  const target = key.parent;
  if (target?.kind !== "index" || target.field !== "left") return false;
  return getChildByField(target.parent, "right")?.text.includes(target.text) ?? false;
}

/** Whether `literal` is an argument that ends in an underscore, or whose parameter is named like `prefix`. */
export function isPrefixArgument(literal: SyntaxNode, bindings: Bindings): boolean {
  const argument = literal.parent?.kind === "keyword" ? literal.parent : literal;
  const call = argument.parent?.field === "arguments" ? argument.parent.parent : undefined;
  if (literal.kind !== "string" || !call) return false;
  if (/\p{L}\p{N}*_+["']$/u.test(literal.text)) return true;
  if (argument !== literal) return prefixNamePattern.test(getChildByField(argument, "name")?.text ?? "");
  const { name, positional } = parseCall(call);
  return bindings.getParameterNames(name, positional.indexOf(literal)).some((text) => prefixNamePattern.test(text));
}
