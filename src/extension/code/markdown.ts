import * as vscode from "vscode";
import type { ViewState } from "../../core/view-state.ts";

export const SHOW_COMMAND = "offdiag.showFromCode";
const MAX_TEXT_LENGTH = 100;

/** The view of an experiment that a link opens. */
export interface LinkTarget {
  files: readonly string[];
  view: ViewState;
}

/** Uses base64url, because VS Code percent-decodes a command URI more than once. */
export function encodeTarget(target: LinkTarget): string {
  return Buffer.from(JSON.stringify(target)).toString("base64url");
}

export function decodeTarget(encoded: string): LinkTarget {
  return JSON.parse(Buffer.from(encoded, "base64url").toString());
}

/** Escapes and truncates `rawText` to one line. `appendText` would not escape table pipes, entities or bare URLs. */
export function escapeMarkdown(rawText: string, maxLength = MAX_TEXT_LENGTH): string {
  const characters = [...rawText.replace(/\s+/g, " ").trim()];
  const truncated = characters.length > maxLength ? [...characters.slice(0, maxLength - 1), "…"] : characters;
  return truncated.join("").replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

/** `content` is Markdown. */
export function formatLink(content: string, target: LinkTarget): string {
  const uri = `command:${SHOW_COMMAND}?${encodeURIComponent(JSON.stringify([encodeTarget(target)]))}`;
  return `[${content}](${uri} "Show in Offdiag")`;
}

/** The first `textColumnCount` columns are left-aligned; the rest are numeric and right-aligned. Cells are Markdown. */
export function formatTable(header: string[], rows: string[][], textColumnCount: number): string {
  const separator = header.map((_, column) => (column < textColumnCount ? ":--" : "--:"));
  // A hover's tables have hardly any padding of their own.
  const padRow = (row: string[]): string[] => row.map((cell, column) => (column === 0 ? cell : `&emsp;${cell}`));
  return [padRow(header), separator, ...rows.map(padRow)].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** Joins Markdown blocks. Their links can run only `SHOW_COMMAND`. */
export function createMarkdown(...blocks: (string | false | undefined)[]): vscode.MarkdownString {
  const content = new vscode.MarkdownString(blocks.filter(Boolean).join("\n\n"));
  content.isTrusted = { enabledCommands: [SHOW_COMMAND] };
  return content;
}
