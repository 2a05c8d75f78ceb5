import { basename, resolve } from "node:path";
import * as vscode from "vscode";
import type { QuickFix } from "../core/errors.ts";
import { getStem, toPortablePath } from "../paths.ts";
import { getLoadedExperiment } from "../workspace/setting-edits.ts";
import type { SettingEdit, Status } from "./protocol.ts";

const encodings: vscode.QuickPickItem[] = [
  { label: "windows-1252", description: "Western European; Excel's plain CSV on Windows; Latin-1" },
  { label: "utf-16le", description: "Excel's Unicode Text; Windows PowerShell" },
  { label: "windows-1250", description: "Central European" },
  { label: "windows-1251", description: "Cyrillic" },
  { label: "macintosh", description: "Excel's plain CSV on macOS" },
  { label: "shift_jis", description: "Japanese" },
  { label: "gb18030", description: "Simplified Chinese" },
  { label: "big5", description: "Traditional Chinese" },
  { label: "euc-kr", description: "Korean" },
];

/** Prompts for the values that `fix` requires. Returns no edits if the user cancels. */
export async function promptForFixEdits(
  status: Status,
  fix: Exclude<QuickFix, { kind: "column" }>,
): Promise<SettingEdit[]> {
  const { directory, settings } = getLoadedExperiment(status);
  switch (fix.kind) {
    case "encoding": {
      const selected = await vscode.window.showQuickPick(encodings, {
        title: `Encoding of ${basename(fix.file)}`,
        matchOnDescription: true,
      });
      return selected
        ? [{ path: ["encodings", toPortablePath(directory, resolve(directory, fix.file))], value: selected.label }]
        : [];
    }
    case "labels": {
      const splitLabels = (text: string): string[] => text.split(",").flatMap((label) => label.trim() || []);
      const input = await vscode.window.showInputBox({
        title: "Name the labels",
        prompt: `${fix.count} names, separated by commas, in the order of the model's label numbers`,
        value: fix.known.join(", "),
        validateInput: (text) =>
          new Set(splitLabels(text)).size < fix.count ? `Enter ${fix.count} different names.` : undefined,
      });
      return input ? [{ path: ["labels"], value: splitLabels(input) }] : [];
    }
    case "unlabelled": {
      const choices = [
        { label: `${fix.value} is a class`, value: [] },
        { label: `${fix.value} marks examples with no gold`, value: [fix.value] },
      ];
      const selected = await vscode.window.showQuickPick(choices, { title: `What does a gold of ${fix.value} mean?` });
      return selected ? [{ path: ["unlabelled"], value: selected.value }] : [];
    }
    case "examples": {
      const [selected] =
        (await vscode.window.showOpenDialog({
          title: "The file with the examples and their gold",
          defaultUri: vscode.Uri.file(directory),
        })) ?? [];
      if (!selected) return [];
      const model = { path: ["models", getStem(settings.examples)], value: settings.examples };
      return [
        { path: ["examples"], value: toPortablePath(directory, selected.fsPath) },
        ...(settings.models ? [] : [model]),
      ];
    }
  }
}
