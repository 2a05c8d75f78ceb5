import * as vscode from "vscode";
import { getOrInsertComputed } from "../core/collections/memoization.ts";
import type { Diagnostic } from "../core/errors.ts";
import type { ExperimentRegistry } from "./experiments.ts";

/** Lists each open experiment's load error or warnings in the Problems panel. */
export function registerExperimentDiagnostics(experiments: ExperimentRegistry): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection("offdiag");
  const updateDiagnostics = (): void => {
    const byFile = new Map<string, Map<string, vscode.Diagnostic>>();
    for (const { status, files } of experiments.all) {
      const addDiagnostic = (
        { file = files[0], line = 1, message }: Diagnostic,
        severity: vscode.DiagnosticSeverity,
      ): void => {
        const diagnostic = new vscode.Diagnostic(
          new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER),
          message,
          severity,
        );
        diagnostic.source = "Offdiag";
        // Keyed by message, because two experiments that share a file report the same diagnostic.
        getOrInsertComputed(byFile, file, () => new Map()).set(message, diagnostic);
      };
      if (status.diagnostic) addDiagnostic(status.diagnostic, vscode.DiagnosticSeverity.Error);
      else
        for (const warning of status.summary?.warnings ?? []) addDiagnostic(warning, vscode.DiagnosticSeverity.Warning);
    }
    collection.clear();
    for (const [file, diagnostics] of byFile) collection.set(vscode.Uri.file(file), [...diagnostics.values()]);
  };
  return vscode.Disposable.from(collection, experiments.onDidChange(updateDiagnostics));
}
