import * as vscode from "vscode";
import type { LineLocation } from "../../core/source-location.ts";
import type { AnnotationSourceResolver } from "./annotation-sources.ts";
import { type FileBlame, getBlame } from "./blame.ts";
import { findDocument } from "./documents.ts";

/** Lets a newly opened or reloaded analysis render before the diagnostics are computed. */
const UPDATE_DELAY_MS = 300;

/** Lists the lines of feature code that are probably bugs in the Problems panel. */
export function registerFeatureDiagnostics(resolver: AnnotationSourceResolver): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection("offdiag-features");
  let timer: NodeJS.Timeout | undefined;
  let latestUpdateId = 0;

  const updateDiagnostics = async (updateId: number): Promise<void> => {
    const blames = await Promise.all(resolver.activeExperiments.map(getBlame));
    const entries: [vscode.Uri, vscode.Diagnostic[]][] = [];
    for (const key of new Set(blames.flatMap((blame) => [...blame.keys()]))) {
      const [lines, ...otherBlames] = blames.flatMap((blame) => blame.get(key) ?? []);
      entries.push(...createDiagnostics(lines, otherBlames));
    }
    if (updateId !== latestUpdateId) return;
    collection.clear();
    collection.set(entries);
  };
  const scheduleUpdate = (): void => {
    clearTimeout(timer);
    const updateId = ++latestUpdateId;
    timer = setTimeout(() => void updateDiagnostics(updateId), UPDATE_DELAY_MS);
  };
  const cancelUpdate = (): void => {
    latestUpdateId++;
    clearTimeout(timer);
  };
  return vscode.Disposable.from(
    { dispose: cancelUpdate },
    collection,
    resolver.onDidChange(scheduleUpdate),
    vscode.workspace.onDidOpenNotebookDocument(scheduleUpdate),
    vscode.workspace.onDidCloseNotebookDocument(scheduleUpdate),
  );
}

function createDiagnostics(lines: FileBlame, otherBlames: FileBlame[]): [vscode.Uri, vscode.Diagnostic[]][] {
  const entries: [vscode.Uri, vscode.Diagnostic[]][] = [];
  for (const [lineNumber, lineStatistics] of lines) {
    const blamedLine = lineStatistics.find(({ line }) => line.diagnostic)?.line;
    const finding = blamedLine?.diagnostic;
    const location = finding && toEditorLocation(blamedLine);
    if (!location) continue;
    // Experiments may use different parts of one file.
    const isUsedElsewhere = otherBlames.some((otherBlame) =>
      otherBlame.get(lineNumber)?.some(({ line }) => line.fires > 0),
    );
    if (finding.kind === "dead" && isUsedElsewhere) continue;

    const diagnostic = new vscode.Diagnostic(location.range, finding.message, vscode.DiagnosticSeverity.Warning);
    diagnostic.source = "Offdiag";
    diagnostic.code = finding.kind;
    const original = finding.original && toEditorLocation(finding.original);
    if (original)
      diagnostic.relatedInformation = [new vscode.DiagnosticRelatedInformation(original, "The same feature.")];
    entries.push([location.uri, [diagnostic]]);
  }
  return entries;
}

/** The range omits the line's indentation if the file is open. A cell has no URI unless its notebook is open. */
function toEditorLocation(location: LineLocation): vscode.Location | undefined {
  const document = findDocument(location);
  const uri = location.cell === undefined ? vscode.Uri.file(location.file) : document?.uri;
  const index = Math.max(0, location.line - 1);
  const start = document && index < document.lineCount ? document.lineAt(index).firstNonWhitespaceCharacterIndex : 0;
  return uri && new vscode.Location(uri, new vscode.Range(index, start, index, Number.MAX_SAFE_INTEGER));
}
