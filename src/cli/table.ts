/** Escapes control characters, so that the user's text cannot send escape sequences to the terminal. */
export function escapeControlCharacters(text: string): string {
  return text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

function getWidth(text: string): number {
  if (/^[ -~─–−]*$/.test(text)) return text.length;
  // Loaded only for other characters, since its Unicode tables are slow to load.
  const { default: stringWidth }: typeof import("string-width") = require("string-width");
  return stringWidth(text);
}

/** Formats aligned columns. The first `textColumnCount` are left-aligned; the rest are numeric and right-aligned. */
export function formatTable(
  header: readonly string[],
  rows: readonly (readonly string[])[],
  textColumnCount = 1,
): string {
  const cells = [header, ...rows].map((row) => row.map(escapeControlCharacters));
  const widths = header.map((_, column) => cells.reduce((width, row) => Math.max(width, getWidth(row[column])), 0));
  const separator = widths.map((width) => "─".repeat(width));
  const formatRow = (row: readonly string[]): string =>
    row
      .map((cell, column) => {
        const padding = " ".repeat(widths[column] - getWidth(cell));
        return column < textColumnCount ? cell + padding : padding + cell;
      })
      .join("  ")
      .trimEnd();
  return [cells[0], separator, ...cells.slice(1)].map(formatRow).join("\n");
}
