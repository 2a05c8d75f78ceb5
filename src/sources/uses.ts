import type { DataFlow } from "./data-flow.ts";
import * as idioms from "./idioms.ts";
import type { Language } from "./languages.ts";
import {
  type Call,
  findAncestor,
  getChildByField,
  getDefinedName,
  getLastName,
  parseCall,
  type SyntaxNode,
  walkTree,
} from "./syntax.ts";

/** What code does with a string, from the strongest evidence that it creates a feature to the weakest. */
export type UseRole = "stored" | "passed" | "listed" | "read";

export interface StringUse {
  /** The expression that evaluates to the string. */
  node: SyntaxNode;
  role: UseRole;
  /** The name of the collection, variable or function that receives it. */
  containerName: string;
  /** What a library may put between the string and a value, as in `first=what`. */
  joiners?: readonly string[];
  /** Text that the call puts around the string. */
  affix?: "prefix" | "suffix";
  /** `containerName` indicates that the string names a feature or a column. */
  hasFeatureName?: boolean;
}

/** The separators of DictVectorizer and CRFsuite. */
const valueJoiners = ["=", ":"];
/** `valueJoiners`, and the separator of one-hot encoders. */
export const columnJoiners = [...valueJoiners, "_"];
const helperJoiners = [...columnJoiners, "-", "|", "/", "(", "[", "@", " "];

/** Finds every use of a string in a file, except in messages and tests. */
export function findStringUses(root: SyntaxNode, flow: DataFlow, language: Language): StringUse[] {
  const finder = new UseFinder(flow, language);
  walkTree(root, (node) => finder.visit(node));
  return finder.uses;
}

class UseFinder {
  readonly uses: StringUse[] = [];
  private readonly flow: DataFlow;
  private readonly language: Language;

  constructor(flow: DataFlow, language: Language) {
    this.flow = flow;
    this.language = language;
  }

  visit(node: SyntaxNode): boolean {
    switch (node.kind) {
      case "function":
        if (idioms.testFunctionPattern.test(getDefinedName(node))) return false;
        for (const value of this.flow.bindings.returns.get(node) ?? [])
          this.addUse(value, { role: "passed", containerName: "" });
        break;
      case "call": {
        const call = parseCall(node);
        if (isMessageCall(call)) return false;
        this.visitCall(call, node);
        break;
      }
      case "assignment":
        this.visitAssignment(node);
        break;
      case "index":
        if (node.field !== "left") this.addUse(getChildByField(node, "key"), { role: "read", containerName: "" });
        break;
      case "mapping":
        if (node.parent?.operator !== "%") this.visitMapping(node);
        break;
      case "list":
        if (node.field !== "left") this.visitList(node, node.children);
        break;
      case "comprehension":
        this.visitList(node, node.children.slice(0, 1));
        break;
      case "yield":
        this.addStoredUse(node.children[0], "");
        break;
    }
    return true;
  }

  private addUse(node: SyntaxNode | undefined, use: Omit<StringUse, "node">): void {
    if (node && node.kind !== "constant" && !idioms.stopListNamePattern.test(use.containerName))
      this.uses.push({ ...use, node });
  }

  /** Adds a stored key or item, which may be a (name, value) pair. */
  private addStoredUse(node: SyntaxNode | undefined, containerName: string, value?: SyntaxNode): void {
    if (node?.kind === "list") this.addStoredUse(node.children[0], containerName, node.children[1]);
    else
      this.addUse(node, {
        role: "stored",
        containerName,
        joiners: value && value.kind !== "constant" ? valueJoiners : [],
      });
  }

  private visitAssignment(node: SyntaxNode): void {
    const target = getChildByField(node, "left");
    const value = getChildByField(node, "right");
    const owner = getChildByField(target, "object");
    const containerName = owner?.text.replace(/\.(loc|at)$/, "") ?? "";
    if (target?.kind === "index") {
      const key = target.children.at(-1);
      const isKeyList = this.flow.getOrigins(key).every(({ kind }) => kind === "list");
      for (const element of isKeyList ? this.flow.getItems(key) : [key])
        this.addStoredUse(element, containerName, value);
      this.addUse(value, { role: "passed", containerName });
    } else if (target?.kind === "member" && this.language.propertiesAreKeys && !idioms.selfNames.has(containerName)) {
      this.addStoredUse(getChildByField(target, "property"), containerName, value);
    } else if (target?.kind === "member" || !findAncestor(node, "function")) {
      // Another file may use a constant or a field.
      const hasFeatureName = idioms.featureNamePattern.test(
        `${getLastName(target)} ${getDefinedName(findAncestor(node, "class"))}`,
      );
      this.addUse(value, { role: "listed", containerName: getLastName(target), joiners: valueJoiners, hasFeatureName });
    }
  }

  private visitMapping(node: SyntaxNode): void {
    const containerName = getContainerName(node);
    const callName = getEnclosingCall(node)?.name ?? "";
    const isRenaming = callName === "rename";
    const isTable = !findAncestor(node, "function") && !idioms.columnsNamePattern.test(containerName);
    for (const entry of node.children) {
      const key = entry.kind === "word" ? entry : getChildByField(entry, "key");
      const value = getChildByField(entry, "value") ?? entry;
      if (isRenaming) this.addStoredUse(value, containerName);
      else
        this.addUse(value.kind === "word" ? undefined : value, {
          role: "listed",
          containerName,
          joiners: valueJoiners,
        });
      const isLookUp = isTable && key?.children.length === 0 && (value.kind === "constant" || value.kind === "string");
      if (isRenaming || isLookUp || idioms.columnOptionCalls.has(callName))
        this.addUse(key, { role: "listed", containerName });
      else this.addStoredUse(key, containerName, value);
    }
  }

  private visitList(node: SyntaxNode, items: SyntaxNode[]): void {
    const containerName = getContainerName(node);
    const title = node.parent?.kind === "keyword" ? getLastName(getChildByField(node.parent, "name")) : containerName;
    const hasFeatureName =
      node.field === "key" || idioms.columnsNamePattern.test(title || getDefinedName(findAncestor(node, "function")));
    // A list with a computed string creates names; a list of constant strings only mentions them.
    const hasComputedItem =
      items.some(isComputedString) && node.parent?.kind !== "binary" && getEnclosingCall(node)?.name !== "join";
    for (const item of items) {
      if (hasComputedItem) this.addStoredUse(item, containerName);
      else
        this.addUse(item, {
          role: "listed",
          containerName,
          hasFeatureName,
          joiners: hasFeatureName ? columnJoiners : [],
        });
    }
  }

  private visitCall(call: Call, node: SyntaxNode): void {
    const { name, callee, receiver, positional, keywords } = call;
    const containerName = receiver?.text ?? getContainerName(node);
    const [first, second] = positional;
    if (name === this.language.builderMethod || idioms.textCalls.has(name)) return;
    if (idioms.readingCalls.has(name)) {
      this.addUse(first, { role: "read", containerName });
    } else if (name === "get_dummies" || name === "add_prefix" || name === "add_suffix") {
      this.visitAffixCall(call);
    } else if (name === "Series") {
      this.addStoredUse(keywords.get("name"), getContainerName(node));
    } else if (idioms.listFactoryPattern.test(callee)) {
      this.visitList(node, positional);
    } else if (idioms.mapFactoryPattern.test(callee)) {
      for (let index = 0; index < positional.length; index += 2)
        this.addStoredUse(positional[index], getContainerName(node), positional[index + 1]);
    } else if (idioms.bulkStoringCalls.has(name) && (receiver || !idioms.aggregatingMethods.has(name))) {
      for (const item of positional.flatMap((element) =>
        element.kind === "mapping" ? [] : this.flow.getItems(element),
      ))
        this.addStoredUse(item, containerName);
      for (const value of keywords.values()) {
        const keyword = getChildByField(value.parent, "name");
        this.addStoredUse(keyword && { ...keyword, kind: "word" }, containerName, value);
      }
    } else if (idioms.storingCalls.has(name) && receiver && !idioms.selfNames.has(containerName)) {
      // `insert(0, name)` and `addUse(0, name)` begin with a position.
      if (name === "insert" || first?.kind === "constant") this.addStoredUse(second, containerName, positional[2]);
      else this.addStoredUse(first, containerName, second);
      if (name === "push") for (const item of positional.slice(1)) this.addUse(item, { role: "passed", containerName });
    } else {
      this.visitUnknownCall(call);
    }
  }

  private visitAffixCall({ name, positional, keywords }: Call): void {
    const prefixArgument = name === "get_dummies" ? (keywords.get("prefix") ?? keywords.get("columns")) : positional[0];
    const prefixes = [prefixArgument, ...this.flow.selectValues(prefixArgument, undefined)];
    const affix = name === "add_suffix" ? "suffix" : "prefix";
    const joiners = name === "get_dummies" ? [keywords.get("prefix_sep")?.text.slice(1, -1) ?? "_"] : [""];
    for (const prefix of prefixes)
      this.addUse(prefix, { role: "stored", containerName: name, affix, joiners, hasFeatureName: true });
  }

  /** An unrecognized function may create a feature from its argument, or use it as a prefix. */
  private visitUnknownCall({ name, callee, positional, keywords }: Call): void {
    const names = positional.filter(({ kind }) => kind === "name").map(({ text }) => text);
    const hasFeatureName = idioms.featureNamePattern.test([callee.slice(-80), ...names].join(" "));
    const role = "passed";
    const joiners = hasFeatureName || idioms.storingCalls.has(name) ? helperJoiners : valueJoiners;
    for (const argument of positional) this.addUse(argument, { role, containerName: name, hasFeatureName, joiners });
    for (const [keyword, value] of keywords) {
      const isName = /name|prefix|key|col/i.test(keyword);
      if (isName)
        this.addUse(value, {
          role,
          containerName: name,
          hasFeatureName,
          joiners: idioms.prefixNamePattern.test(keyword) ? helperJoiners : joiners,
        });
      else this.addUse(value, { role: "read", containerName: keyword });
    }
  }
}

function isMessageCall({ callee }: Call): boolean {
  // Only the end of the callee is relevant, and a call chain can be long.
  return idioms.messageCalleePattern.test(callee.slice(-80));
}

function isComputedString(node: SyntaxNode): boolean {
  if (node.kind === "string") return node.children.length > 0;
  if (node.kind === "call") return parseCall(node).name === "format";
  return node.kind === "binary" && node.children.some((side) => side.kind === "string" || isComputedString(side));
}

/** The call that a node is an argument of. */
function getEnclosingCall(node: SyntaxNode): Call | undefined {
  const list = node.parent?.kind === "keyword" ? node.parent.parent : node.parent;
  const call = node.field === "arguments" ? node.parent : list?.field === "arguments" ? list.parent : undefined;
  return call && parseCall(call);
}

/** Returns the name of the variable that receives a collection: "" if it is returned, and a unique key if none. */
function getContainerName(node: SyntaxNode): string {
  const { parent } = node;
  if (parent?.kind === "assignment") return getChildByField(parent, "left")?.text ?? "";
  if (parent?.kind === "return" || parent?.kind === "yield" || parent?.kind === "function") return "";
  if (parent && ["choice", "binary", "comprehension"].includes(parent.kind)) return getContainerName(parent);
  const consumer = getEnclosingCall(node);
  if (consumer && parent?.parent && idioms.iteratingCalls.has(consumer.name)) return getContainerName(parent.parent);
  if (consumer?.receiver && idioms.bulkStoringCalls.has(consumer.name)) {
    return (consumer.receiver.text === "Object" ? consumer.positional[0] : consumer.receiver).text;
  }
  const label = parent?.kind === "keyword" || parent?.kind === "pair" ? parent.children[0].text : "";
  return `${label}@${node.start}`;
}
