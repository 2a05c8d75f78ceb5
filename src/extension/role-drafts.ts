// Previews and saves the role editor's draft. Both apply the same edits to the same text.
import { basename } from "node:path";
import { type ParseError, parse } from "jsonc-parser";
import type { ColumnMapping } from "../core/column-mapping.ts";
import { InputError, toDiagnostic } from "../core/errors.ts";
import type { Settings } from "../engine/protocol.ts";
import { applySettingEdits } from "../workspace/json-edits.ts";
import { createMappingEdits, getColumnMapping } from "../workspace/setting-edits.ts";
import type { AnalysisTab } from "./analysis-tab.ts";
import type { OpenExperiment, RequestOptions } from "./open-experiment.ts";
import type { DraftPreview, RoleDraft, SettingEdit } from "./protocol.ts";
import { readSettingsDocument } from "./settings-file.ts";

interface ResolvedDraft {
  file: string;
  /** The content of `file` after `edits`. */
  settings: Settings;
  edits: SettingEdit[];
  mapping: ColumnMapping;
}

async function resolveDraft(experiment: OpenExperiment, draft: RoleDraft): Promise<ResolvedDraft> {
  const { file, text } = await readSettingsDocument(experiment);
  const errors: ParseError[] = [];
  const parseSettings = (json: string): Settings => parse(json, errors, { allowTrailingComma: true });
  const saved: unknown = parseSettings(text);
  if (errors.length > 0 || typeof saved !== "object" || saved === null) {
    const line = text.slice(0, errors[0]?.offset ?? 0).split("\n").length;
    throw new InputError(`${basename(file)} is not a valid JSON object. Correct it first.`, { file, line });
  }
  const base = parseSettings(applySettingEdits(text, draft.edits, "\n"));
  const mapping = draft.mapping ?? getColumnMapping(base);
  const edits = [...draft.edits, ...createMappingEdits(base, mapping)];
  return { file, settings: parseSettings(applySettingEdits(text, edits, "\n")), edits, mapping };
}

/** Never throws: a failure is returned as `diagnostic`. */
export async function previewDraft(
  experiment: OpenExperiment,
  draft: RoleDraft,
  options?: RequestOptions,
): Promise<DraftPreview> {
  try {
    const { file, settings, mapping } = await resolveDraft(experiment, draft);
    return { file, mapping, ...(await experiment.sendRequest("previewSettings", {}, { file, settings }, options)) };
  } catch (error) {
    return { files: [], mapping: draft.mapping ?? {}, diagnostic: toDiagnostic(error) };
  }
}

/** Writes the draft only if it loads from the files as they are now. Otherwise, the result has a `diagnostic`. */
export async function saveDraft(tab: AnalysisTab, draft: RoleDraft): Promise<DraftPreview> {
  const preview = await previewDraft(tab.experiment, draft);
  if (!preview.diagnostic) await tab.editSettings((await resolveDraft(tab.experiment, draft)).edits);
  return preview;
}
