import * as vscode from "vscode";
import type { SourceLocation } from "../../core/source-location.ts";
import { getPathKey } from "../../paths.ts";

/** The text of one editor: a file, or one cell of a notebook. */
export type DocumentLocation = Pick<SourceLocation, "file" | "cell">;

export const annotatedDocuments: vscode.DocumentSelector = [{ scheme: "file" }, { scheme: "vscode-notebook-cell" }];

/** Returns undefined for a document that is not on disk, such as one side of a diff. */
export function getDocumentLocation(document: vscode.TextDocument): DocumentLocation | undefined {
  if (document.uri.scheme === "file") return { file: document.uri.fsPath };
  const notebook = document.uri.scheme === "vscode-notebook-cell" ? findNotebook(document.uri.fsPath) : undefined;
  const cell = notebook?.getCells().find((candidate) => candidate.document === document);
  return notebook && cell && { file: notebook.uri.fsPath, cell: cell.index };
}

/** Returns the document at `location`, if it is open. */
export function findDocument({ file, cell }: DocumentLocation): vscode.TextDocument | undefined {
  if (cell !== undefined) return findNotebook(file)?.getCells()[cell]?.document;
  return vscode.workspace.textDocuments.find(({ uri }) => isFileUri(uri, file));
}

function findNotebook(file: string): vscode.NotebookDocument | undefined {
  return vscode.workspace.notebookDocuments.find(({ uri }) => isFileUri(uri, file));
}

function isFileUri({ scheme, fsPath }: vscode.Uri, file: string): boolean {
  return scheme === "file" && getPathKey(fsPath) === getPathKey(file);
}
