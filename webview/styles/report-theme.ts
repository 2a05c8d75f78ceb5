// Outside the editor the theme variables are not set, so a report follows `prefers-color-scheme`.
const colours: Record<string, [light: string, dark: string]> = {
  foreground: ["#3b3b3b", "#cccccc"],
  "editor-background": ["#ffffff", "#1f1f1f"],
  "editorWidget-background": ["#f8f8f8", "#202020"],
  "editorHoverWidget-background": ["#f8f8f8", "#202020"],
  "editorHoverWidget-border": ["#3b3b3b33", "#cccccc33"],
  "widget-shadow": ["#00000029", "#0000005c"],
  focusBorder: ["#005fb8", "#0078d4"],
  "icon-foreground": ["#3b3b3b", "#cccccc"],
  "textLink-foreground": ["#005fb8", "#4daafc"],
  "toolbar-hoverBackground": ["#b8b8b850", "#5a5d5e50"],
  "list-hoverBackground": ["#f2f2f2", "#2a2d2e"],
  "list-activeSelectionBackground": ["#e8e8e8", "#04395e"],
  "list-activeSelectionForeground": ["#000000", "#ffffff"],
  "dropdown-background": ["#ffffff", "#313131"],
  "dropdown-border": ["#cecece", "#3c3c3c"],
  "dropdown-foreground": ["#3b3b3b", "#cccccc"],
  "input-background": ["#ffffff", "#313131"],
  "input-foreground": ["#3b3b3b", "#cccccc"],
  "inputOption-activeBackground": ["#bed6ed", "#2489db82"],
  "inputOption-activeBorder": ["#005fb8", "#2488db"],
  "inputOption-activeForeground": ["#000000", "#ffffff"],
  "checkbox-background": ["#f8f8f8", "#313131"],
  "checkbox-border": ["#cecece", "#3c3c3c"],
  "button-secondaryBackground": ["#e5e5e5", "#313131"],
  "button-secondaryForeground": ["#3b3b3b", "#cccccc"],
  "editor-findMatchHighlightBackground": ["#ea5c0055", "#ea5c0055"],
  "editorWarning-foreground": ["#bf8803", "#cca700"],
};

const fonts = {
  "font-family": "system-ui, sans-serif",
  "editor-font-family": "ui-monospace, Menlo, Consolas, monospace",
  "font-size": "13px",
};
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme(): void {
  const { style } = document.documentElement;
  const kind = prefersDark.matches ? "dark" : "light";
  style.colorScheme = kind;
  for (const [name, value] of Object.entries(fonts)) style.setProperty(`--vscode-${name}`, value);
  for (const [name, values] of Object.entries(colours))
    style.setProperty(`--vscode-${name}`, values[Number(prefersDark.matches)]);
  document.body.dataset.vscodeThemeKind = `vscode-${kind}`;
  document.body.className = `vscode-${kind}`;
}

applyTheme();
prefersDark.addEventListener("change", applyTheme);
// The toolkit re-reads the theme whenever the body's class is set.
queueMicrotask(applyTheme);
