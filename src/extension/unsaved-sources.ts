import * as vscode from "vscode";
import type { SourceEdit } from "../engine/protocol.ts";

/** Returns the text of each file with unsaved edits. A notebook is serialized as `.ipynb` JSON, without outputs. */
export function listUnsavedSources(): SourceEdit[] {
  const { textDocuments, notebookDocuments } = vscode.workspace;
  // The document of a cell has its notebook's `fsPath`, but only the text of that cell.
  const documents = textDocuments.filter(({ isDirty, uri }) => isDirty && uri.scheme !== "vscode-notebook-cell");
  return [
    ...documents.map((document) => ({ file: document.uri.fsPath, text: document.getText() })),
    ...notebookDocuments
      .filter(({ isDirty }) => isDirty)
      .map((notebook) => ({ file: notebook.uri.fsPath, text: serializeNotebook(notebook) })),
  ];
}

function serializeNotebook(notebook: vscode.NotebookDocument): string {
  const cells = notebook.getCells().map(({ document }) => ({
    cell_type: document.languageId === "python" ? "code" : "raw",
    source: document.getText(),
  }));
  return JSON.stringify({ cells });
}
