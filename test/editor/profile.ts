import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { installExtension } from "../../scripts/support/code-server.ts";
import { createTemporaryDirectory } from "../../scripts/support/paths.ts";

/** Each theme's name in the settings, and the class that it gives the workbench. */
export const themes = {
  light: { name: "Light Modern", className: "vs" },
  dark: { name: "Dark Modern", className: "vs-dark" },
  highContrast: { name: "Default High Contrast", className: "hc-black" },
  highContrastLight: { name: "Default High Contrast Light", className: "hc-light" },
};

export type Theme = keyof typeof themes;

/** Disables features that use CPU time, clutter screenshots or run automatically. */
export const testSettings = {
  // A view takes the focus as it loads, which would close the Command Palette under a test.
  "workbench.quickOpen.closeOnFocusLost": false,
  "breadcrumbs.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.lightbulb.enabled": "off",
  "editor.minimap.enabled": false,
  "editor.scrollBeyondLastLine": false,
  "editor.stickyScroll.enabled": false,
  "explorer.compactFolders": false,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "js/ts.tsserver.automaticTypeAcquisition.enabled": false,
  "js/ts.tsserver.useSyntaxServer": "always",
  "js/ts.validate.enabled": false,
  "json.schemaDownload.enable": false,
  "npm.autoDetect": "off",
  "npm.fetchOnlinePackageInfo": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "terminal.integrated.enablePersistentSessions": false,
  "terminal.integrated.gpuAcceleration": "off",
  "window.commandCenter": false,
  "window.customTitleBarVisibility": "never",
  "window.title": "Offdiag",
  "workbench.enableExperiments": false,
  "workbench.layoutControl.enabled": false,
  "workbench.tips.enabled": false,
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
};

const extensionDirectories = new Map<string | undefined, string>();

/** An extensions directory with the bridge, and the VSIX if one is given. Installing is slow, so it is reused. */
export function prepareExtensionsDirectory(vsix?: string): string {
  const cachedDirectory = extensionDirectories.get(vsix);
  if (cachedDirectory) return cachedDirectory;
  const directory = createTemporaryDirectory("extensions");
  symlinkSync(join(import.meta.dirname, "bridge"), join(directory, "offdiag.test-bridge-1.0.0"));
  if (vsix) installExtension(resolve(vsix), createTemporaryDirectory("install"), directory);
  extensionDirectories.set(vsix, directory);
  return directory;
}
