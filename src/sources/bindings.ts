import { getOrInsertComputed } from "../core/collections/memoization.ts";
import { builderClasses, constructorNames, loopingCalls, selfNames } from "./idioms.ts";
import type { Language } from "./languages.ts";
import {
  appendToGroup,
  type Call,
  containsNode,
  findAncestor,
  getChildByField,
  getDefinedName,
  getLastName,
  parseCall,
  type SyntaxNode,
  walkTree,
} from "./syntax.ts";

/** One definition of a variable. */
export interface Binding {
  /** The assignment, loop or function. */
  node: SyntaxNode;
  kind: "assigned" | "extended" | "looped" | "passed";
  /** For a loop, the collection; for a parameter, its default. */
  value?: SyntaxNode;
  /** The indexes and keys that lead to the variable in a destructured value. */
  path: (number | string)[];
  parameter?: { name: string; position: number };
  /** For `+=`, the preceding binding. */
  previous?: Binding;
}

/** Indexes one file's variable bindings, function definitions and calls. */
export class Bindings {
  private readonly scopes = new Map<SyntaxNode, Map<string, Binding[]>>();
  /** The fields of all the file's classes together, since types are not inferred. */
  private readonly fields = new Map<string, Binding[]>();
  private readonly calls = new Map<string, Call[]>();
  readonly functions = new Map<string, SyntaxNode[]>();
  readonly returns = new Map<SyntaxNode | undefined, SyntaxNode[]>();
  private readonly root: SyntaxNode;
  private readonly language: Language;

  constructor(root: SyntaxNode, language: Language) {
    this.root = root;
    this.language = language;
    walkTree(root, (node) => {
      if (node.kind === "assignment") this.addAssignment(node);
      else if (node.kind === "loop") this.addLoop(node);
      else if (node.kind === "function") this.addFunction(node);
      else if (node.kind === "call") this.addCall(node);
      else if (node.kind === "return" && node.children[0]) {
        appendToGroup(this.returns, findAncestor(node, "function"), node.children[0]);
      }
      return true;
    });
  }

  /** The bindings that can reach a use of a variable or field. */
  getReachingBindings(use: SyntaxNode): Binding[] {
    if (use.kind === "member") {
      const owner = getLastName(getChildByField(use, "object"));
      return selfNames.has(owner) || /^[A-Z]/.test(owner) ? (this.fields.get(getLastName(use)) ?? []) : [];
    }
    const localScope = this.getScope(use);
    for (let scope = localScope; ; scope = this.getScope(scope)) {
      const bindings = this.getVariables(scope).get(use.text) ?? [];
      const reachingBindings =
        scope === localScope
          ? findPrecedingBindings(bindings, use)
          : bindings.filter((binding) => binding.kind !== "looped" || containsNode(binding.node, use));
      if (reachingBindings.length > 0 || scope === this.root) return reachingBindings;
    }
  }

  /** Returns the arguments that the file's calls pass for a parameter. */
  getArguments({ node: definition, parameter }: Binding): SyntaxNode[] {
    if (!parameter) return [];
    const calls = this.calls.get(getCallableName(definition)) ?? [];
    return calls.flatMap((call) => call.keywords.get(parameter.name) ?? call.positional[parameter.position] ?? []);
  }

  /** Returns the name of the parameter at `position` in each of the file's functions named `functionName`. */
  getParameterNames(functionName: string, position: number): string[] {
    return (this.functions.get(functionName) ?? [])
      .flatMap((definition) => [...this.getVariables(definition).values()].flat())
      .flatMap(({ parameter }) => (parameter?.position === position ? parameter.name : []));
  }

  private getScope(node: SyntaxNode): SyntaxNode {
    return findAncestor(node, "function", "class") ?? this.root;
  }

  private getVariables(scope: SyntaxNode): Map<string, Binding[]> {
    return scope.kind === "class" ? this.fields : getOrInsertComputed(this.scopes, scope, () => new Map());
  }

  private bindTarget(target: SyntaxNode | undefined, binding: Binding): void {
    if (target?.kind === "list" || target?.kind === "mapping") {
      for (const [position, item] of target.children.entries()) {
        this.bindTarget(item, { ...binding, path: [...binding.path, target.kind === "list" ? position : item.text] });
      }
    } else if (target?.kind === "member") {
      if (selfNames.has(getLastName(getChildByField(target, "object"))))
        appendToGroup(this.fields, getLastName(target), binding);
    } else if (target?.kind === "name" || target?.kind === "word") {
      const variables = this.getVariables(this.getScope(target));
      if (binding.kind === "extended") binding.previous = variables.get(target.text)?.at(-1);
      appendToGroup(variables, target.text, binding);
    }
  }

  private addAssignment(definition: SyntaxNode): void {
    const value = getChildByField(definition, "right");
    if (value)
      this.bindTarget(getChildByField(definition, "left"), {
        node: definition,
        kind: definition.operator === "+=" ? "extended" : "assigned",
        value,
        path: [],
      });
  }

  private addLoop(loop: SyntaxNode): void {
    // A comprehension's clause has no body: its variable is in scope in the whole comprehension.
    const definition = getChildByField(loop, "body") ? loop : (loop.parent ?? loop);
    this.bindTarget(getChildByField(loop, "left"), {
      node: definition,
      kind: "looped",
      value: getChildByField(loop, "right"),
      path: [],
    });
  }

  private addFunction(definition: SyntaxNode): void {
    const name = getCallableName(definition);
    if (name) appendToGroup(this.functions, name, definition);
    const body = getChildByField(definition, "body");
    if (body && body.kind !== "block") appendToGroup(this.returns, definition, body);

    const caller =
      definition.parent?.field === "arguments" && definition.parent.parent
        ? parseCall(definition.parent.parent)
        : undefined;
    const items = caller && loopingCalls.has(caller.name) ? caller.receiver : undefined;
    const list = getChildByField(definition, "parameters");
    const parameters = (list?.kind === "name" ? [list] : (list?.children ?? [])).filter(
      ({ text }) => !selfNames.has(text),
    );
    for (const [position, node] of parameters.entries()) {
      const target = node.kind === "parameter" ? (getChildByField(node, "name") ?? node.children[0]) : node;
      const parameter = { name: getLastName(target), position };
      if (items && position === 0)
        this.bindTarget(target, { node: definition, kind: "looped", value: items, path: [] });
      else
        this.bindTarget(target, {
          node: definition,
          kind: "passed",
          value: getChildByField(node, "value"),
          path: [],
          parameter,
        });
    }
  }

  private addCall(definition: SyntaxNode): void {
    const call = parseCall(definition);
    if (call.name) appendToGroup(this.calls, call.name, call);
    if (!this.language.builderMethod || definition.parent?.kind === "call" || definition.parent?.kind === "assignment")
      return;
    if (call.name === "setLength") this.bindTarget(call.receiver, { node: definition, kind: "assigned", path: [] });
    if (call.name !== this.language.builderMethod || definition.parent?.field === "arguments") return;
    // The chain's value begins with the builder's earlier text, so it is a plain assignment to the builder.
    let builder = call.receiver;
    while (builder?.kind === "call" && !builderClasses.has(parseCall(builder).name))
      builder = parseCall(builder).receiver;
    this.bindTarget(builder, { node: definition, kind: "assigned", value: definition, path: [] });
  }
}

/** The name by which a function is called: its class's, for a constructor. */
function getCallableName(functionNode: SyntaxNode): string {
  const name = getDefinedName(functionNode);
  return constructorNames.has(name) ? getDefinedName(findAncestor(functionNode, "class")) : name;
}

/** Returns the bindings before `use`, in reverse order, up to the first that dominates it. */
function findPrecedingBindings(bindings: Binding[], use: SyntaxNode): Binding[] {
  const reachingBindings: Binding[] = [];
  for (let index = bindings.length - 1; index >= 0; index--) {
    const binding = bindings[index];
    const { node: definition, kind, value } = binding;
    const isEnclosing = kind === "looped" || kind === "passed";
    if (
      isEnclosing ? !containsNode(definition, use) || (value && containsNode(value, use)) : definition.end > use.start
    )
      continue;
    reachingBindings.push(binding);
    const branch = findAncestor(definition, "block", "if");
    if (isEnclosing || (branch?.kind === "block" && containsNode(branch, use))) break;
  }
  return reachingBindings;
}
