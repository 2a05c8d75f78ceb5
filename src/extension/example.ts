import { cp, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";
import { getStem, isExperimentFile } from "../paths.ts";
import type { ShowAnalysis } from "./analysis-uris.ts";

const FIRST_EXAMPLE = "wordnet";

export function getExamplesDirectory(context: vscode.ExtensionContext): string {
  return join(context.globalStorageUri.fsPath, "examples");
}

/** Opens an editable copy of a bundled example. Existing files are not overwritten, so the user's edits are preserved. */
export async function openExample(
  context: vscode.ExtensionContext,
  show: ShowAnalysis,
  requestedName?: unknown,
): Promise<void> {
  const sourceDirectory = context.asAbsolutePath("examples");
  const names = (await readdir(sourceDirectory)).sort(
    (first, second) => Number(second === FIRST_EXAMPLE) - Number(first === FIRST_EXAMPLE),
  );
  const readTitle = async (name: string): Promise<string | undefined> =>
    /^# (.*)/.exec(await readFile(join(sourceDirectory, name, "README.md"), "utf8"))?.[1];
  const items = await Promise.all(names.map(async (label) => ({ label, description: await readTitle(label) })));
  const selected =
    items.find(({ label }) => label === requestedName) ??
    (await vscode.window.showQuickPick(items, { title: "Open an example" }));
  if (!selected) return;

  const copyDirectory = join(getExamplesDirectory(context), selected.label);
  await cp(join(sourceDirectory, selected.label), copyDirectory, {
    recursive: true,
    force: false,
    preserveTimestamps: true,
  });
  const files = (await readdir(copyDirectory)).filter(isExperimentFile);
  const file = files.find((name) => getStem(name) === selected.label) ?? files[0];
  await show([join(copyDirectory, file)]);
}
