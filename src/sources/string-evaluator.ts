import type { Binding } from "./bindings.ts";
import { type DataFlow, memoizeRecursive } from "./data-flow.ts";
import { builderClasses, casingCalls, copyingCalls } from "./idioms.ts";
import type { Language } from "./languages.ts";
import {
  type Call,
  containsNode,
  getChildByField,
  getConditionalBranches,
  getLastName,
  parseCall,
  type SyntaxNode,
} from "./syntax.ts";
import {
  braceFormat,
  concatenateForms,
  createLiteralForms,
  evaluateStringLiteral,
  type FormatSyntax,
  fillFormat,
  getLiteralParts,
  letterPattern,
  MAX_FORM_COUNT,
  mapLiteralParts,
  percentFormat,
  type Template,
  UNKNOWN_FORMS,
} from "./templates.ts";

type Forms = readonly Template[];

/** Classes whose `format` takes the format string as an argument. */
const formatters = new Map([
  ["String", percentFormat],
  ["util", percentFormat],
  ["MessageFormat", braceFormat],
]);

/** Statically evaluates one file's expressions to their possible string forms. */
export class StringEvaluator {
  private readonly flow: DataFlow;
  private readonly language: Language;

  constructor(flow: DataFlow, language: Language) {
    this.flow = flow;
    this.language = language;
  }

  readonly getForms: (node: SyntaxNode | undefined) => Forms = memoizeRecursive<SyntaxNode, Forms>(
    UNKNOWN_FORMS,
    (node) => {
      const forms = this.evaluate(node);
      return forms.some(hasKnownText) ? forms.slice(-MAX_FORM_COUNT) : UNKNOWN_FORMS;
    },
  );

  private evaluate(node: SyntaxNode): Forms {
    switch (node.kind) {
      case "string":
        return anchorAtConcatenation(evaluateStringLiteral(node, this.getForms), node);
      case "word":
        return createLiteralForms(node.text, node);
      case "adjacent":
        return concatenateForms(node.children.map(this.getForms));
      case "choice":
        return this.evaluateAlternatives(getConditionalBranches(node));
      case "binary":
        return anchorAtConcatenation(this.evaluateBinary(node), node);
      case "call":
        return this.evaluateCall(node);
      case "name":
        return this.evaluateVariable(node);
      case "member":
      case "index":
        return this.evaluateMember(node);
      default:
        return UNKNOWN_FORMS;
    }
  }

  private evaluateAlternatives(nodes: SyntaxNode[]): Forms {
    const forms: Template[] = [];
    for (const node of nodes) if (forms.length < MAX_FORM_COUNT) forms.push(...this.getForms(node));
    return mapLiteralParts(forms, ({ text, node, distance, alternativeDepth }) => ({
      text,
      node,
      distance,
      alternativeDepth: alternativeDepth + 1,
    }));
  }

  /** Returns the forms of `nodes`, plus an open form for values that the analysis cannot see. */
  private evaluateOpenAlternatives(nodes: SyntaxNode[]): Forms {
    return [...incrementDistance(this.evaluateAlternatives(nodes).filter(hasKnownText)), ["spare"]];
  }

  private evaluateVariable(use: SyntaxNode): Forms {
    return this.flow.bindings.getReachingBindings(use).flatMap((binding) => {
      const forms = this.evaluateBinding(binding);
      if (binding.kind === "looped" || binding.kind === "passed") return forms;
      return forms.flatMap((form) => mapLiteralParts([form], (literal) => ({ ...literal, variable: { use, form } })));
    });
  }

  private readonly evaluateBinding: (binding: Binding | undefined) => Forms = memoizeRecursive<Binding, Forms>(
    UNKNOWN_FORMS,
    (binding) => {
      const values = this.flow.getBindingValues(binding);
      if (binding.kind === "looped" || binding.kind === "passed") return this.evaluateOpenAlternatives(values);
      const forms = binding.value ? incrementDistance(values.flatMap(this.getForms)) : [[]];
      return binding.kind === "extended" ? concatenateForms([this.evaluateBinding(binding.previous), forms]) : forms;
    },
  );

  private evaluateMember(node: SyntaxNode): Forms {
    const property = node.kind === "member" ? getLastName(node) : "";
    // An enum member has its text in `value`.
    const owner = getChildByField(node, "object");
    if (property === "value" && owner?.kind === "member") return this.getForms(owner);
    // The bound method, as in `map("w={}".format, words)`.
    if (property === "format") return this.evaluateFormat(owner, braceFormat, () => undefined);
    if (property === "__name__") {
      const definitions = this.flow
        .getOrigins(owner)
        .flatMap(({ text }) => this.flow.bindings.functions.get(text) ?? []);
      return incrementDistance(
        definitions.flatMap((definition) =>
          createLiteralForms(getLastName(getChildByField(definition, "name")), definition),
        ),
      );
    }
    const values = this.flow.resolveAccess(node);
    return values.length > 0 || !property ? this.evaluateOpenAlternatives(values) : this.evaluateVariable(node);
  }

  private evaluateBinary(node: SyntaxNode): Forms {
    const [left, right] = node.children;
    if (["or", "||", "??"].includes(node.operator ?? "")) return this.evaluateAlternatives(node.children);
    if (node.operator === "%") {
      const positional = right?.kind === "list" ? right.children : [right];
      return this.evaluateFormat(left, percentFormat, (key) =>
        typeof key === "number" ? positional[key] : this.flow.selectValues(right, key)[0],
      );
    }
    if (node.operator !== "+") return UNKNOWN_FORMS;
    // A long `+` chain is left-nested; flattening it in a loop avoids the recursion limit, `MAX_FLOW_DEPTH`.
    const terms: SyntaxNode[] = [];
    let rest = node;
    for (; rest.kind === "binary" && rest.operator === "+" && rest.children.length === 2; rest = rest.children[0]) {
      terms.unshift(rest.children[1]);
    }
    return concatenateForms([rest, ...terms].map(this.getForms));
  }

  private evaluateCall(node: SyntaxNode): Forms {
    const call = parseCall(node);
    const { name, receiver, positional } = call;
    if (name === "format" || name === "formatted" || name === "format_map")
      return anchorAtConcatenation(this.evaluateFormatCall(call), node);
    if (name === "join") return anchorAtConcatenation(this.evaluateJoinCall(call), node);
    if (name === "concat" || name === this.language.builderMethod) {
      return concatenateForms([receiver, ...positional].map(this.getForms));
    }
    if (builderClasses.has(name))
      return positional[0] && positional[0].kind !== "constant" ? this.getForms(positional[0]) : [[]];
    if (copyingCalls.has(name)) return this.getForms(receiver && receiver.text !== "String" ? receiver : positional[0]);
    const changeCase = casingCalls.get(name);
    if (changeCase)
      return mapLiteralParts(this.getForms(receiver), (literal) => ({ ...literal, text: changeCase(literal.text) }));
    return this.evaluateOpenAlternatives(this.flow.resolveAccess(node));
  }

  private evaluateFormatCall({ name, receiver, positional, keywords }: Call): Forms {
    const syntax = formatters.get(receiver?.text ?? "");
    if (syntax) {
      const [format, ...values] = positional.filter(({ text }) => !text.startsWith("Locale."));
      return this.evaluateFormat(format, syntax, (key) => values[Number(key)]);
    }
    const getArgument = (key: number | string): SyntaxNode | undefined =>
      typeof key === "number" ? positional[key] : keywords.get(key);
    return this.evaluateFormat(receiver, name === "formatted" ? percentFormat : braceFormat, getArgument);
  }

  private evaluateFormat(
    format: SyntaxNode | undefined,
    syntax: FormatSyntax,
    getArgument: (key: number | string) => SyntaxNode | undefined,
  ): Forms {
    return this.getForms(format).flatMap((form) => fillFormat(form, syntax, (key) => this.getForms(getArgument(key))));
  }

  /** Python's `separator.join(list)`, JavaScript's `list.join(separator)` and Java's `String.join(separator, a, b)`. */
  private evaluateJoinCall({ receiver, positional }: Call): Forms {
    const [first, ...others] = positional;
    if (receiver?.text === "String" && others.length > 1) return this.evaluateJoin(first, others);
    for (const [list, separator] of [
      [first, receiver],
      [receiver, first],
      [others[0], first],
    ]) {
      const [origin] = this.flow.getOrigins(list);
      // A list in a variable may have had items appended after its literal.
      if (origin?.kind === "list" && origin.children.length > 0) {
        const joined = this.evaluateJoin(separator, origin.children);
        return origin === list ? joined : concatenateForms([joined, UNKNOWN_FORMS]);
      }
      if (origin?.kind === "binary" && origin.children[0]?.kind === "list") {
        const leadingItems = origin.children[0].children;
        return [
          ...this.evaluateJoin(separator, leadingItems),
          ...this.evaluateJoin(separator, [...leadingItems, undefined]),
        ];
      }
    }
    return UNKNOWN_FORMS;
  }

  private evaluateJoin(separator: SyntaxNode | undefined, items: (SyntaxNode | undefined)[]): Forms {
    return concatenateForms(items.flatMap((item) => [this.getForms(separator), this.getForms(item)]).slice(1));
  }
}

/**
 * Locates a form at `concatenation` if that has no text of its own, and joins several variables' texts (`p + t0 + t1`)
 * or extends a variable that is already a complete name. No single literal identifies such a form.
 */
function anchorAtConcatenation(forms: Forms, concatenation: SyntaxNode): Forms {
  return forms.map((form) => {
    const literals = getLiteralParts(form).filter(({ text }) => letterPattern.test(text));
    if (literals.some(({ distance }) => distance === 0)) return form;
    const variables = literals.flatMap(({ variable }) =>
      variable && containsNode(concatenation, variable.use) ? variable : [],
    );
    const isConcatenated = variables.some(
      (variable) =>
        variable.use !== variables[0].use ||
        (typeof variable.form.at(-1) === "string" && variable.form.length < form.length),
    );
    if (!isConcatenated) return form;
    const anchor = literals.find(({ variable }) => variable === variables[0]);
    return form.map((part) => (part === anchor ? { ...anchor, node: concatenation, distance: 0 } : part));
  });
}

function hasKnownText(form: Template): boolean {
  return form.length === 0 || getLiteralParts(form).length > 0;
}

function incrementDistance(forms: Forms): Forms {
  return mapLiteralParts(forms, ({ text, node, distance, alternativeDepth }) => ({
    text,
    node,
    distance: distance + 1,
    alternativeDepth,
  }));
}
