import type { Bindings } from "./bindings.ts";
import { settingConditionPattern } from "./idioms.ts";
import { findAncestor, getChildByField, getDefinedName, type SyntaxNode } from "./syntax.ts";

/** A mapping or list that names are stored in. */
export interface Collection {
  /** Unique in the file. */
  key: string;
  /** Its name indicates that it contains features. */
  hasFeatureName: boolean;
}

const MAX_CALL_DEPTH = 4;

/**
 * Resolves `containerName` at `useNode` to a collection. A parameter resolves to the caller's collection, preferring
 * the caller that contains `literalNode`.
 */
export function resolveCollection(
  containerName: string,
  useNode: SyntaxNode,
  literalNode: SyntaxNode,
  bindings: Bindings,
): Collection {
  const literalFunction = findAncestor(literalNode, "function");
  // In `feats = {…}` the variable has its value only once the assignment ends.
  const statement = findAncestor(useNode, "assignment", "function");
  const { end } = statement?.kind === "assignment" ? statement : useNode;
  let variable: SyntaxNode = { ...useNode, kind: "name", text: containerName, start: end, end };
  let [binding] = bindings.getReachingBindings(variable);
  for (let depth = 0; binding && depth < MAX_CALL_DEPTH; depth++) {
    const passedArguments = bindings
      .getArguments(binding)
      .filter((node) => node.kind === "name" && !isConditionalOnOption(node));
    if (passedArguments.length === 0) break;
    variable = passedArguments.find((node) => findAncestor(node, "function") === literalFunction) ?? passedArguments[0];
    [binding] = bindings.getReachingBindings(variable);
  }
  const ownerFunction =
    binding?.node.kind === "function" ? binding.node : findAncestor(binding?.node ?? useNode, "function");
  const isField = !binding && containerName !== "";
  return {
    key: `${isField ? "" : ownerFunction?.start}:${variable.text}`,
    hasFeatureName: /feat/i.test(variable.text || getDefinedName(ownerFunction)),
  };
}

/** Whether `node` runs only under a setting or an optional parameter, and so may be disabled intentionally. */
export function isConditionalOnOption(node: SyntaxNode): boolean {
  const branch = findAncestor(node, "if");
  if (!branch) return false;
  const condition = getChildByField(branch, "condition")?.text ?? "";
  const parameters = getChildByField(findAncestor(branch, "function"), "parameters")?.children ?? [];
  const isOption = parameters.some((node) => getChildByField(node, "value") && node.children[0].text === condition);
  return isOption || settingConditionPattern.test(condition) || isConditionalOnOption(branch);
}
