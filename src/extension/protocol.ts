// The RPC interfaces between a webview and its host, which is the extension or an exported report. Only types.
import type { ColumnMapping } from "../core/column-mapping.ts";
import type { QuickFix } from "../core/errors.ts";
import type { SourceLocation } from "../core/source-location.ts";
import type { ViewState } from "../core/view-state.ts";
import type { EngineEvents, EngineService, Preview } from "../engine/protocol.ts";
import type { SettingEdit } from "../workspace/json-edits.ts";
import type { Status } from "../workspace/status.ts";

export type { SettingEdit, Status };

/** The role editor's unsaved changes. */
export interface RoleDraft {
  /** Replaces the whole mapping of the experiment file, and is keyed like its `models`. Undefined keeps that mapping. */
  mapping?: ColumnMapping;
  /** Changes of other settings that the mapping needs in order to load, such as `labels`. */
  edits: SettingEdit[];
}

export interface DraftPreview extends Preview {
  /** The experiment file that saving writes. */
  file?: string;
  /** The mapping that was loaded. */
  mapping: ColumnMapping;
}

type EngineRequests = Pick<EngineService, "sendRequest" | "cancel">;

export interface Host extends EngineRequests {
  /** The webview's first call after each page load. `view` is one that a link or the tree requested before then. */
  ready(): { status: Status; view?: ViewState } | Promise<{ status: Status; view?: ViewState }>;
  /** Called whenever the webview's view state changes. */
  reportViewState(view: ViewState): void;
  reload(): void;
  /** Cancels the current load. */
  stop(): void;
  dismissNotice(): void;
  /** Opens a file in an adjacent editor group. */
  openSourceLocation(location: SourceLocation): Promise<void>;
  run(): Promise<void>;
  stopRun(): Promise<void>;
  setRunsOnSave(isEnabled: boolean): Promise<void>;
  showRunOutput(): void;
  /** These write the experiment file, creating it if necessary. A new file's tab shows `view`, or the current view. */
  editSettings(edits: SettingEdit[], view?: ViewState): Promise<void>;
  editModel(model: string, edits: SettingEdit[], view?: ViewState): Promise<void>;
  addModel(): Promise<void>;
  /** Loads `draft` without writing it, and cancels the previous preview. */
  previewRoles(draft: RoleDraft): Promise<DraftPreview>;
  /** Writes `draft` only if it loads. */
  saveRoles(draft: RoleDraft): Promise<DraftPreview>;
  /** Like `applyFix`, but returns the edits without writing them. */
  promptForFix(fix: Exclude<QuickFix, { kind: "column" }>): Promise<SettingEdit[]>;
  /** These two show a quick pick. */
  showViewPicker(): Promise<void>;
  showExportPicker(): Promise<void>;
  /** Prompts for the values that `fix` requires, and writes the edits. */
  applyFix(fix: Exclude<QuickFix, { kind: "column" }>): Promise<void>;
  /** Opens a page of the manual, such as "scikit-learn". */
  openManual(page: string): Promise<void>;
  copy(text: string): Promise<void>;
  /** Shows a save dialog, and writes `content` to the selected file. */
  saveFile(suggestedName: string, content: string): Promise<void>;
  /** A list, such as recent queries, that is persisted per experiment. */
  loadList(key: string): Promise<string[]>;
  storeList(key: string, values: string[]): Promise<void>;
}

export interface ViewEvents extends Pick<EngineEvents, "progress"> {
  status(status: Status): void;
  show(view: ViewState): void;
}
