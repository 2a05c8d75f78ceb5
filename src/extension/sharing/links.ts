import { stat } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";
import type { LinkJson } from "../../api/view.ts";
import { viewSchema } from "../../api/view-schema.ts";
import { InputError } from "../../core/errors.ts";
import type { ViewState } from "../../core/view-state.ts";
import { isInside, toPortablePath } from "../../paths.ts";
import type { ShowAnalysis } from "../analysis-uris.ts";

/** Paths in a link are relative to the workspace folder, so that it works in another checkout. */
export function createLink(extensionId: string, files: readonly string[], view: ViewState): string {
  const directory = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(files[0]))?.uri.fsPath;
  if (!directory || !files.every((file) => isInside(file, directory))) {
    throw new InputError("A link can name only files inside the workspace.");
  }
  const link: LinkJson = { files: files.map((file) => toPortablePath(directory, file)), view };
  // VS Code percent-decodes a link's query before the extension receives it, so the state uses base64url.
  const state = Buffer.from(JSON.stringify(link)).toString("base64url");
  const scheme = vscode.env.uiKind === vscode.UIKind.Web ? "vscode" : vscode.env.uriScheme;
  return `${scheme}://${extensionId}/view?${state}`;
}

function parseLink({ path, query }: vscode.Uri): LinkJson {
  try {
    const { files, view } = JSON.parse(Buffer.from(query.split(/[&=]/)[0], "base64url").toString()) as LinkJson;
    if (path === "/view" && files.length > 0) return { files: files.map(String), view: viewSchema.parse(view) };
  } catch {
    // Every parse failure gets the error below.
  }
  throw new InputError("This is not an Offdiag link, or it is truncated.");
}

/** A link is untrusted input, so it can only open a view of files inside the workspace. */
export async function openLink(link: vscode.Uri, show: ShowAnalysis): Promise<void> {
  const { files, view } = parseLink(link);
  for (const { uri } of vscode.workspace.workspaceFolders ?? []) {
    const paths = files.map((file) => join(uri.fsPath, file));
    if (!paths.every((path) => isInside(path, uri.fsPath))) continue;
    if (await stat(paths[0]).catch(() => undefined)) return show(paths, view);
  }
  throw new InputError(
    `The link is to ${files[0]}, which is not in this workspace. Open its checkout, then the link again.`,
  );
}
