import * as vscode from "vscode";
import { getStem, toPortablePath } from "../paths.ts";
import { createImpliedModelEdits, getLoadedExperiment } from "../workspace/setting-edits.ts";
import type { OpenExperiment } from "./open-experiment.ts";
import type { SettingEdit } from "./protocol.ts";

/** Returns edits that add each file as a model named after it. Prompts for files if `providedFiles` is undefined. */
export async function createAddModelEdits(
  experiment: OpenExperiment,
  providedFiles?: readonly string[],
): Promise<SettingEdit[]> {
  const status = await experiment.waitUntilCurrent();
  const { directory, settings } = getLoadedExperiment(status);
  const promptForFiles = async (): Promise<string[]> => {
    const options = { title: "Add a model's predictions", canSelectMany: true, defaultUri: vscode.Uri.file(directory) };
    return ((await vscode.window.showOpenDialog(options)) ?? []).map(({ fsPath }) => fsPath);
  };
  const files = providedFiles ?? (await promptForFiles());
  if (files.length === 0) return [];

  const usedNames = new Set([
    ...Object.keys(settings.models ?? {}),
    ...(status.summary?.models.map(({ name }) => name) ?? []),
  ]);
  const modelEdits = files.map((file) => {
    let name = getStem(file);
    for (let suffix = 2; usedNames.has(name); suffix++) name = `${getStem(file)}_${suffix}`;
    usedNames.add(name);
    return { path: ["models", name], value: toPortablePath(directory, file) };
  });
  return [...createImpliedModelEdits(status), ...modelEdits];
}
