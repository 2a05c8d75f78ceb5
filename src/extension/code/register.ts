import * as vscode from "vscode";
import type { AnalysisEditor } from "../analysis-editor.ts";
import { getAdjacentColumn } from "../editor-actions.ts";
import type { ExperimentFiles } from "../experiment-files.ts";
import type { ExperimentRegistry } from "../experiments.ts";
import { wrapWithErrorNotification } from "../messages.ts";
import { AnnotationSourceResolver } from "./annotation-sources.ts";
import { registerFeatureDiagnostics } from "./feature-diagnostics.ts";
import { LabelHoverProvider } from "./label-hover.ts";
import { registerCodeLenses } from "./lenses.ts";
import { registerLineHovers } from "./line-hover.ts";
import { decodeTarget, SHOW_COMMAND } from "./markdown.ts";

/** Registers the code lenses, hovers and diagnostics for the user's source files. */
export function registerCodeAnnotations(
  experiments: ExperimentRegistry,
  files: ExperimentFiles,
  editor: AnalysisEditor,
): vscode.Disposable {
  const resolver = new AnnotationSourceResolver(experiments, editor, files);
  const showTarget = (encoded: string): Promise<void> => {
    const target = decodeTarget(encoded);
    return editor.show(target.files, target.view, getAdjacentColumn(vscode.window.tabGroups.activeTabGroup.viewColumn));
  };
  return vscode.Disposable.from(
    vscode.commands.registerCommand(SHOW_COMMAND, wrapWithErrorNotification(showTarget)),
    registerCodeLenses(resolver),
    registerLineHovers(resolver),
    registerFeatureDiagnostics(resolver),
    new LabelHoverProvider(experiments, resolver, files),
    resolver,
  );
}
