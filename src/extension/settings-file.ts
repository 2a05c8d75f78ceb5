import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import * as vscode from "vscode";
import { InputError } from "../core/errors.ts";
import { getStem, isExperimentFile } from "../paths.ts";
import { applySettingEdits } from "../workspace/json-edits.ts";
import { createImpliedSettings, getLoadedExperiment } from "../workspace/setting-edits.ts";
import { findExperiments } from "./experiment-lookup.ts";
import type { OpenExperiment } from "./open-experiment.ts";
import type { SettingEdit } from "./protocol.ts";

interface SettingsDocument {
  file: string;
  text: string;
  /** Undefined if `file` does not exist yet. */
  document?: vscode.TextDocument;
}

/** The experiment file that a change of `experiment` is written to, with its current or initial content. */
export async function readSettingsDocument({ files, status }: OpenExperiment): Promise<SettingsDocument> {
  // Data files have an experiment file here only if it was created after they were opened.
  const existing = isExperimentFile(files[0])
    ? files[0]
    : (await findExperiments(files)).find(({ model }) => model === undefined)?.file;
  if (existing) {
    const document = await vscode.workspace.openTextDocument(existing);
    return { file: existing, text: document.getText(), document };
  }
  const text = `${JSON.stringify(createImpliedSettings(status), null, 2)}\n`;
  for (let suffix = 1; ; suffix++) {
    // An existing file of this name describes other data, such as test.jsonl next to test.csv.
    const file = join(
      getLoadedExperiment(status).directory,
      `${getStem(files[0])}${suffix > 1 ? `-${suffix}` : ""}.offdiag.json`,
    );
    if (!existsSync(file)) return { file, text };
  }
}

/** Applies edits to the experiment file, which is created next to the data if there is none. Returns its path. */
export async function writeSettings(experiment: OpenExperiment, edits: readonly SettingEdit[]): Promise<string> {
  const { file, text, document } = await readSettingsDocument(experiment);
  if (!document) {
    await writeFile(file, applySettingEdits(text, edits, "\n"), { flag: "wx" });
    return file;
  }
  const [openedFile] = experiment.files;
  // Such an edit was derived from the models of the opened data files, and could overwrite another model.
  const replacesModel = ({ path }: SettingEdit): boolean => path[0] === "models" && path.length === 2;
  if (file !== openedFile && edits.some(replacesModel)) {
    throw new InputError(
      `${basename(file)} now describes ${basename(openedFile)}. Open that experiment, and make the change there.`,
      { file },
    );
  }
  await editDocument(document, edits);
  return file;
}

/** Edits the text document, not the file on disk, so that the change can be undone. Comments are preserved. */
async function editDocument(document: vscode.TextDocument, edits: readonly SettingEdit[]): Promise<void> {
  const before = document.getText();
  const after = applySettingEdits(before, edits, document.eol === vscode.EndOfLine.CRLF ? "\r\n" : "\n");
  if (after === before) return;
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(document.positionAt(0), document.positionAt(before.length)), after);
  if (!(await vscode.workspace.applyEdit(edit)) || !(await document.save())) {
    throw new InputError(`${basename(document.fileName)} could not be saved.`);
  }
}
