export { formatCountWithNoun } from "../core/text/format.ts";

export function truncateText(text: string, maxLength: number): string {
  return text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;
}

/** Quotes and truncates a value from a user's file for use in a message. */
export function quoteValue(value: string): string {
  return `"${truncateText(value, 80).replace(/\p{Cc}+/gu, " ")}"`;
}

export function formatList(values: readonly string[]): string {
  const quotedValues = values.slice(0, 8).map(quoteValue).join(", ");
  return values.length > 8 ? `${quotedValues} and ${values.length - 8} more` : quotedValues;
}
