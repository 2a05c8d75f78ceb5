import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ColumnMapping, Interpretation } from "../../src/core/column-mapping.ts";
import { type Diagnostic, type QuickFix, type Role, toDiagnostic } from "../../src/core/errors.ts";
import type { DraftPreview, RoleDraft } from "../../src/extension/protocol.ts";
import { type Connection, status } from "../connection.ts";
import { addInferredColumns, applyInterpretation, assignRole, type MappedFile } from "./mapping.ts";
import { closeRoleEditor, openRoleEditor } from "./visibility.ts";

/** Arrow keys step through a selector's roles faster than this. */
const PREVIEW_DELAY_MS = 150;

/** An ambiguity that the user has resolved. It stays on screen, so that another interpretation is one click away. */
interface Resolution {
  diagnostic: Diagnostic;
  selected: Interpretation;
  /** The mapping that was ambiguous. */
  mapping: ColumnMapping;
}

export interface DraftState {
  mapping: ColumnMapping;
  files: MappedFile[];
  /** The latest preview, which is of an earlier draft while `isLoading`. */
  preview?: DraftPreview;
  isLoading: boolean;
  isSaving: boolean;
  saveError?: Diagnostic;
  resolutions: Resolution[];
  setMapping(mapping: ColumnMapping): void;
  setRole(file: MappedFile, columns: readonly string[], role: Role | undefined): void;
  /** `index` is that of the resolution to replace, or `resolutions.length` to add one. */
  selectInterpretation(index: number, diagnostic: Diagnostic, selected: Interpretation): void;
  inferAll(): void;
  applyFix(fix: Exclude<QuickFix, { kind: "column" }>): Promise<void>;
  save(): Promise<void>;
}

/** The role editor's unsaved mapping and its preview, which is reloaded when the mapping or the files change. */
export function useDraft(editor: NonNullable<Connection["editor"]>): DraftState {
  const [draft, setDraft] = useState<RoleDraft>({ edits: [] });
  const [loaded, setLoaded] = useState<{ draft?: RoleDraft; preview?: DraftPreview; files: MappedFile[] }>({
    files: [],
  });
  const [resolutions, setResolutions] = useState<Resolution[]>([]);
  const [isSaving, setSaving] = useState(false);
  const [saveError, setSaveError] = useState<Diagnostic>();
  /** The state before the latest run of changes to one selector. */
  const checkpoint = useRef<{ selector: string; mapping: ColumnMapping; file: MappedFile }>(undefined);
  const mapping = draft.mapping ?? loaded.preview?.mapping ?? {};

  const receivePreview = (preview: DraftPreview): void =>
    setLoaded(({ files }) => ({ draft, preview, files: addInferredColumns(preview.mapping, preview.files, files) }));

  const { revision, isLoading, diagnostic } = status.value;
  useLayoutEffect(() => {
    if (isLoading || isSaving) return undefined;
    let isCurrent = true;
    const timer = setTimeout(
      () => void editor.previewRoles(draft).then((preview) => isCurrent && receivePreview(preview)),
      loaded.preview ? PREVIEW_DELAY_MS : 0,
    );
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [draft, revision, diagnostic?.message, isLoading, isSaving]);

  const updateDraft = (changes: Partial<RoleDraft>, nextResolutions: Resolution[] = []): void => {
    // Once it has changes, a role editor that opened automatically must not close automatically.
    openRoleEditor();
    checkpoint.current = undefined;
    setDraft({ ...draft, ...changes });
    setResolutions(nextResolutions);
    setSaveError(undefined);
  };
  const discardInferredColumns = (): void =>
    setLoaded({ ...loaded, files: loaded.files.map((file) => ({ ...file, inferredColumns: {} })) });

  return {
    mapping,
    files: loaded.files,
    preview: loaded.preview,
    isLoading: loaded.draft !== draft,
    isSaving,
    saveError,
    resolutions,
    setMapping: (next) => updateDraft({ mapping: next }),
    setRole(file, columns, role) {
      // Consecutive changes of one selector replace each other, so stepping past "gold" leaves the gold where it was.
      const selector = JSON.stringify([file.modelKey, columns]);
      const start = checkpoint.current?.selector === selector ? checkpoint.current : { selector, mapping, file };
      updateDraft({ mapping: assignRole(start.mapping, start.file, columns, role) });
      checkpoint.current = start;
    },
    selectInterpretation(index, diagnostic, selected) {
      const resolution = { diagnostic, selected, mapping: resolutions[index]?.mapping ?? mapping };
      discardInferredColumns();
      updateDraft({ mapping: applyInterpretation(resolution.mapping, loaded.files, selected.mapping) }, [
        ...resolutions.slice(0, index),
        resolution,
      ]);
    },
    inferAll() {
      discardInferredColumns();
      updateDraft({ mapping: {} });
    },
    async applyFix(fix) {
      try {
        const edits = await editor.promptForFix(fix);
        if (edits.length === 0) return;
        // The mapping names columns of the examples file, so it does not apply to another one.
        const next = fix.kind === "examples" ? undefined : draft.mapping;
        updateDraft({ edits: [...draft.edits, ...edits], mapping: next });
      } catch (error) {
        setSaveError(toDiagnostic(error));
      }
    },
    async save() {
      setSaving(true);
      try {
        const preview = await editor.saveRoles(draft);
        if (preview.diagnostic) receivePreview(preview);
        else closeRoleEditor();
      } catch (error) {
        setSaveError(toDiagnostic(error));
      } finally {
        setSaving(false);
      }
    },
  };
}
