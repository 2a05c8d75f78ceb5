// The driver that browser tests, benchmarks and screenshots share.
export { findAccessibilityViolations } from "./accessibility.ts";
export { openBrowser } from "./browser.ts";
export { type Editor, type EditorOptions, openEditor } from "./editor.ts";
export { waitUntil } from "./wait-until.ts";

export { createWorkspace, writeFiles } from "./workspace.ts";
