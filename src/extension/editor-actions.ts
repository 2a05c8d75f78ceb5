import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as vscode from "vscode";
import { InputError } from "../core/errors.ts";
import type { SourceLocation } from "../core/source-location.ts";
import { formatCount, getBaseName } from "../core/text/format.ts";
import { setContext } from "./messages.ts";

/** Returns an existing editor group other than `column` if there is one, so that repeated links open no more groups. */
export function getAdjacentColumn(column: vscode.ViewColumn | undefined): vscode.ViewColumn {
  return (
    vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn !== column)?.viewColumn ?? vscode.ViewColumn.Beside
  );
}

export async function openSourceLocation(
  { file, cell, line }: SourceLocation,
  originColumn: vscode.ViewColumn | undefined,
): Promise<void> {
  const uri = vscode.Uri.file(file);
  if (cell !== undefined) return openNotebookCell(uri, cell, line ?? 1, getAdjacentColumn(originColumn));
  const isText = !/\.(gz|parquet|npy)$/i.test(file);
  if (!isText)
    throw new InputError(
      `${getBaseName(file)} is not a text file${line ? `; the example is on its line ${formatCount(line)}` : ""}.`,
    );
  const start = new vscode.Position((line ?? 1) - 1, 0);
  const options = {
    viewColumn: getAdjacentColumn(originColumn),
    selection: new vscode.Range(start, start),
    preview: true,
  };
  // Unlike `showTextDocument`, these work for files over 50 MB. "default" bypasses the analysis editor.
  if (line) await vscode.commands.executeCommand("vscode.openWith", uri, "default", options);
  else await vscode.commands.executeCommand("vscode.open", uri, options);

  setContext("openedPlace");
  const editor = vscode.window.activeTextEditor;
  if (!line || editor?.document.uri.fsPath !== uri.fsPath || line > editor.document.lineCount) return;
  highlightLine(editor, editor.document.lineAt(line - 1));
}

async function openNotebookCell(
  uri: vscode.Uri,
  cellIndex: number,
  line: number,
  viewColumn: vscode.ViewColumn,
): Promise<void> {
  const notebook = await vscode.workspace.openNotebookDocument(uri);
  if (cellIndex >= notebook.cellCount) throw new InputError(`${getBaseName(uri.fsPath)} has no cell ${cellIndex + 1}.`);
  const { document } = notebook.cellAt(cellIndex);
  const textLine = document.lineAt(Math.min(line, document.lineCount) - 1);
  const start = textLine.range.start.with({ character: textLine.firstNonWhitespaceCharacterIndex });
  // Without this, the cell's URI would become the resource of a new tab.
  await vscode.window.showNotebookDocument(notebook, { viewColumn, preview: true });
  // A cell's URI moves the cursor into that cell.
  const options = {
    viewColumn: vscode.window.activeNotebookEditor?.viewColumn ?? viewColumn,
    selection: new vscode.Range(start, start),
    preview: true,
  };
  await vscode.commands.executeCommand("vscode.open", document.uri, options);
  setContext("openedPlace");
  const editor = vscode.window.visibleTextEditors.find((visible) => visible.document === document);
  if (editor) highlightLine(editor, textLine);
}

/** Highlights a line until the cursor leaves it. A selection would be replaced by a keystroke meant for the view. */
function highlightLine(
  editor: vscode.TextEditor,
  { range, lineNumber, firstNonWhitespaceCharacterIndex }: vscode.TextLine,
): void {
  const start = range.start.with({ character: firstNonWhitespaceCharacterIndex });
  editor.selection = new vscode.Selection(start, start);
  editor.revealRange(new vscode.Range(range.start, start), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  const decoration = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor("editor.symbolHighlightBackground"),
  });
  editor.setDecorations(decoration, [range]);
  const subscription = vscode.window.onDidChangeTextEditorSelection(({ textEditor, selections }) => {
    if (textEditor !== editor || selections[0].active.line !== lineNumber)
      vscode.Disposable.from(decoration, subscription).dispose();
  });
}

export async function showSaveDialog(siblingFile: string, name: string): Promise<vscode.Uri | undefined> {
  const defaultUri = vscode.Uri.joinPath(vscode.Uri.file(siblingFile), "..", name.replace(/[\\/:*?"<>|]/g, "_"));
  return vscode.window.showSaveDialog({ defaultUri });
}

/** `write` needs a path on the engine's machine, so any other `target`, as in a remote window, uses a temporary file. */
export async function writeToUri<Result>(
  target: vscode.Uri,
  write: (file: string) => Promise<Result>,
): Promise<Result> {
  if (target.scheme === "file") return write(target.fsPath);
  const directory = await mkdtemp(join(tmpdir(), "offdiag-"));
  try {
    const file = join(directory, "export");
    const result = await write(file);
    await vscode.workspace.fs.writeFile(target, await readFile(file));
    return result;
  } finally {
    await rm(directory, { recursive: true, force: true });
  }
}

export async function copyText(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage("$(check) Copied", 2000);
}
