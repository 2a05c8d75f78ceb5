import type { SyntaxNode } from "./syntax.ts";

/** A part of a template that is literal text in the code. */
export interface LiteralPart {
  text: string;
  /** The literal that contains it. */
  node: SyntaxNode;
  /** How many variables and calls lie between the text and its use. */
  distance: number;
  /** How many times it was one of several alternatives, as an item of a loop is. */
  alternativeDepth: number;
  /** The assigned variable that the text was last read from. */
  variable?: { use: SyntaxNode; form: Template };
}

export const letterPattern = /\p{L}/u;

/** A computed part. "spare" represents any further values of a variable whose values were found. */
type Gap = "gap" | "spare";

/** One form that a string can take. */
export type Template = readonly (LiteralPart | Gap)[];

export const UNKNOWN_FORMS: readonly Template[] = [["gap"]];

/** Bounds the forms of one expression, which multiply with each variable in it. */
export const MAX_FORM_COUNT = 400;
const MAX_PART_COUNT = 64;

export function createLiteralForms(text: string, node: SyntaxNode): Template[] {
  return [text ? [{ text, node, distance: 0, alternativeDepth: 0 }] : []];
}

export function getLiteralParts(template: Template): LiteralPart[] {
  return template.filter((part) => typeof part !== "string");
}

export function mapLiteralParts(
  forms: readonly Template[],
  transform: (literal: LiteralPart) => LiteralPart,
): Template[] {
  return forms.map((form) => form.map((part) => (typeof part === "string" ? part : transform(part))));
}

/** Returns the Cartesian product of the forms of `parts`, each concatenated in order. */
export function concatenateForms(parts: readonly (readonly Template[])[]): readonly Template[] {
  let forms: readonly Template[] = [[]];
  for (const part of parts) {
    const tails = forms.length * part.length > MAX_FORM_COUNT ? UNKNOWN_FORMS : part;
    forms = forms.flatMap((head) => tails.map((tail) => [...head, ...tail]));
    if (forms.some((form) => form.length > MAX_PART_COUNT)) return UNKNOWN_FORMS;
  }
  return forms;
}

/** Returns the texts between a template's gaps: one for a constant name, `["word=", ""]` for `word={}`. */
export function getSegments(template: Template): string[] {
  const segments = [""];
  for (const part of template) {
    if (typeof part !== "string") segments[segments.length - 1] += part.text;
    else if (segments.length === 1 || segments.at(-1)) segments.push("");
  }
  return segments;
}

const escapes: Record<string, string> = { n: "\n", t: "\t", r: "\r", "\n": "", "\r\n": "", "0": "\0" };

function decodeEscapes(text: string): string {
  return text.replace(/\\(?:x(\w\w)|u(\w{4})|(\r\n|[\nntr0\\'"`$]))/g, (sequence, byte, unit, letter) => {
    if (letter) return escapes[letter] ?? letter;
    const code = Number(`0x${byte ?? unit}`);
    return Number.isNaN(code) ? sequence : String.fromCharCode(code);
  });
}

type Evaluate = (node: SyntaxNode | undefined) => readonly Template[];

/** The forms of a string literal, f-string or template literal. */
export function evaluateStringLiteral(node: SyntaxNode, evaluate: Evaluate): readonly Template[] {
  const [opening = "", prefix = "", quote = ""] = /^(\w*)("""|'''|["'`])/.exec(node.text) ?? [];
  const evaluateSlice = (start: number, end: number): Template[] => {
    let text = node.text.slice(start, end);
    if (!/r/i.test(prefix)) text = decodeEscapes(text);
    return createLiteralForms(/f/i.test(prefix) ? text.replace(/([{}])\1/g, "$1") : text, node);
  };
  const parts: (readonly Template[])[] = [];
  let position = opening.length;
  for (const field of node.children) {
    const [value] = field.children;
    parts.push(evaluateSlice(position, field.start - node.start));
    // Python's f"{size=}" writes the expression before its value.
    const echo = value && /^\s*=\s*/.exec(field.text.slice(value.end - field.start));
    if (echo) parts.push(createLiteralForms(value.text + echo[0], node));
    parts.push(field.children.length > 1 ? UNKNOWN_FORMS : evaluate(value));
    position = field.end - node.start;
  }
  return concatenateForms([...parts, evaluateSlice(position, node.text.length - quote.length)]);
}

/** How a format string marks its fields. Only a field with no `style` inserts its argument unchanged. */
export interface FormatSyntax {
  field: RegExp;
  firstIndex: number;
}

export const percentFormat: FormatSyntax = {
  field: /%(?<escaped>%)|%(?:\((?<key>\w*)\)|(?<index>\d+)\$)?(?:s|(?<style>[-+ #,]{0,4}[\d*]*(?:\.[\d*]+)?[a-zA-Z]))/g,
  firstIndex: 1,
};

export const braceFormat: FormatSyntax = {
  field: /(?<escaped>[{}])\1|\{(?:(?<index>\d+)|(?<key>[a-zA-Z_]\w*))?(?<style>[.[!:,](?:[^{}]|\{\w*\})*)?\}/g,
  firstIndex: 0,
};

/** Puts arguments, found by position or by name, into the fields of a format string. */
export function fillFormat(
  format: Template,
  { field, firstIndex }: FormatSyntax,
  getArgument: (key: number | string) => readonly Template[],
): readonly Template[] {
  const parts: (readonly Template[])[] = [];
  let nextIndex = 0;
  for (const part of format) {
    if (typeof part === "string") {
      parts.push([[part]]);
      continue;
    }
    const text = (text: string): Template[] => [text ? [{ ...part, text }] : []];
    let position = 0;
    for (const match of part.text.matchAll(field)) {
      const { escaped, key, index, style } = match.groups ?? {};
      parts.push(text(part.text.slice(position, match.index) + (escaped ?? "")));
      position = match.index + match[0].length;
      if (escaped) continue;
      const argumentKey = key ?? (index ? Number(index) - firstIndex : nextIndex++);
      parts.push(style ? UNKNOWN_FORMS : getArgument(argumentKey));
    }
    parts.push(text(part.text.slice(position)));
  }
  return concatenateForms(parts);
}
