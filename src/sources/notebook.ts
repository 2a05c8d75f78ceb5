// Converts a Jupyter notebook to one Python module, and maps the module's lines back to cells.
import { getChildByField, getDefinedName, type SyntaxNode } from "./syntax.ts";

/** The line that precedes each cell in the module. The form feed distinguishes it from the user's comments. */
const CELL_HEADER = "#\fcell";
const pythonCellMagicPattern = /^\s*%%(?:time|timeit|capture|prun)\b/;
const timeMagicPattern = /^(\s*(?:[\w, ]+=\s*)?)%time\s+/;
/** Matches a line magic, a shell escape or a help request. Group 1 is its indentation and assignment target. */
const commandPattern = /^(\s*(?:[\w, ]+=\s*)?)(?:%{1,2}[a-zA-Z]|!(?!=)|\?|[\w.]+\?{1,2}\s*$)/;

interface NotebookJson {
  cells: { cell_type?: string; source?: string | string[] }[];
  metadata?: { kernelspec?: { language?: string }; language_info?: { name?: string } };
}

/** Returns the Python code of all cells, each after a header line, or "" if `json` is not a Python notebook. */
export function extractNotebookCode(json: string): string {
  try {
    const { cells, metadata }: NotebookJson = JSON.parse(json);
    if (!/python/i.test(metadata?.kernelspec?.language ?? metadata?.language_info?.name ?? "python")) return "";
    return cells
      .flatMap(({ cell_type, source }) => [
        CELL_HEADER,
        ...(cell_type === "code" ? extractCellLines([source].flat().join("")) : []),
      ])
      .join("\n");
  } catch {
    return "";
  }
}

/** Replaces IPython syntax with Python, and preserves line numbers. */
function extractCellLines(source: string): string[] {
  if (/^\s*%%/.test(source) && !pythonCellMagicPattern.test(source)) return [];
  let isContinuation = false;
  return source.split(/\r?\n/).map((rawLine) => {
    const line = rawLine.replace(timeMagicPattern, "$1");
    const command = commandPattern.exec(line);
    const code = isContinuation ? "" : command ? `${command[1]}None` : line;
    isContinuation = (isContinuation || command !== null) && line.endsWith("\\");
    return code;
  });
}

/** Returns the lines of one cell of the result of `extractNotebookCode`. */
export function getCellCode(code: string, cell: number): string | undefined {
  return code.split(CELL_HEADER)[cell + 1]?.slice(1);
}

export interface CellPosition {
  cell: number;
  line: number;
}

/** Returns the position of each line of the result of `extractNotebookCode`. Line 1 has index 0. */
export function listCellPositions(code: string): CellPosition[] {
  let position = { cell: -1, line: 0 };
  return code.split("\n").map((text) => {
    position = text === CELL_HEADER ? { cell: position.cell + 1, line: 0 } : { ...position, line: position.line + 1 };
    return position;
  });
}

/** Returns the lines of the top-level functions, classes and assignments whose name a later cell defines again. */
export function findSupersededLines(root: SyntaxNode, positions: readonly CellPosition[]): Set<number> {
  const lines = new Set<number>();
  const lastCellByName = new Map<string, number>();
  // An expression statement wraps an assignment, and a decorated definition wraps a function.
  const statements = root.children.map((node) => (node.kind === "other" && node.children.at(-1)) || node);
  for (const node of statements.reverse()) {
    const isAssignment = node.kind === "assignment" && node.operator === "=";
    if (!isAssignment && node.kind !== "function" && node.kind !== "class") continue;
    const name = isAssignment ? (getChildByField(node, "left")?.text ?? "") : getDefinedName(node);
    const { cell } = positions[node.line - 1];
    if ((lastCellByName.get(name) ?? cell) > cell) {
      const lineCount = node.text.split("\n").length;
      for (let offset = 0; offset < lineCount; offset++) lines.add(node.line + offset);
    } else if (!isAssignment || !containsExpression(getChildByField(node, "right"), name)) {
      lastCellByName.set(name, cell);
    }
  }
  return lines;
}

function containsExpression(node: SyntaxNode | undefined, text: string): boolean {
  return node !== undefined && (node.text === text || node.children.some((child) => containsExpression(child, text)));
}
