/**
 * What the strings in one part of a response are.
 * - "name": labels, model names, fixed wording, and queries made of these. Metrics cannot be read without them.
 * - "quote": text from the examples that the response was computed on.
 */
type TextKind = "name" | "quote";

/** `true` if a value can hold an arbitrary string, also as a key. A union of string literals cannot. */
type HasText<Value> = Value extends string
  ? string extends Value
    ? true
    : never
  : Value extends ArrayBufferView | number | boolean | null | undefined
    ? never
    : Value extends readonly (infer Element)[]
      ? HasText<Element>
      : string extends keyof Value
        ? true
        : { [Key in keyof Value]-?: HasText<Value[Key]> }[keyof Value];

type PropertySchemas<Value> = {
  [Key in keyof Value as true extends HasText<Value[Key]> ? Key : never]-?: TextSchema<NonNullable<Value[Key]>>;
};

/**
 * Gives a `TextKind` to every string of a type. A property that holds text and is not listed is a compile error, so a
 * new property cannot reach a report unclassified. "quote" covers a whole subtree; "name" covers only strings.
 * An array has the schema of its elements.
 */
export type TextSchema<Value> =
  | "quote"
  | (Value extends string
      ? "name"
      : Value extends readonly (infer Element)[]
        ? TextSchema<Element>
        : string extends keyof Value
          ? "name"
          : PropertySchemas<Value>);

export type AnyTextSchema = TextKind | { readonly [key: string]: AnyTextSchema };

/** A copy of `value` in which every array, object or string that `schema` calls "quote" is empty. */
export function removeQuotes(value: unknown, schema: AnyTextSchema): unknown {
  if (schema === "name" || value === undefined || value === null) return value;
  if (schema === "quote") return Array.isArray(value) ? [] : typeof value === "string" ? "" : {};
  if (Array.isArray(value)) return value.map((element) => removeQuotes(element, schema));
  const entries = Object.entries(value).map(([key, property]) => [
    key,
    Object.hasOwn(schema, key) ? removeQuotes(property, schema[key]) : property,
  ]);
  return Object.fromEntries(entries);
}
