import { rmSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { FrameLocator, Page } from "playwright-core";
import { type Server, startServer } from "../../scripts/support/code-server.ts";
import { createTemporaryDirectory, projectRoot } from "../../scripts/support/paths.ts";
import { type BrowserOptions, type BrowserSession, openBrowser } from "./browser.ts";
import { Host, type HostFunction } from "./host.ts";
import { listDescendantProcesses, type RunningProcess } from "./processes.ts";
import { prepareExtensionsDirectory, type Theme, testSettings, themes } from "./profile.ts";

export interface EditorOptions extends BrowserOptions {
  directory: string;
  /** Installed in place of the checkout's own build. By default, the OFFDIAG_VSIX environment variable. */
  vsix?: string;
  theme?: Theme;
  /** False opens the directory in Restricted Mode. */
  trusted?: boolean;
  settings?: Record<string, unknown>;
}

/** A real VS Code window with a profile of its own. It resolves once extensions have registered. */
export async function openEditor(options: EditorOptions): Promise<Editor> {
  const { vsix = process.env.OFFDIAG_VSIX, theme = "dark", trusted = true } = options;
  const directory = resolve(options.directory);
  const profile = createTemporaryDirectory("profile");
  const host = new Host(profile);
  const [server, browser] = await Promise.all([
    startServer({
      profile,
      extensions: prepareExtensionsDirectory(vsix),
      settings: { ...testSettings, "workbench.colorTheme": themes[theme].name, ...options.settings },
      // The timeout ends a server whose driver was killed outright.
      flags: ["--idle-timeout-seconds", "120", ...(trusted ? ["--disable-workspace-trust"] : [])],
      env: { OFFDIAG_TEST_BRIDGE: host.socketPath, XDG_DATA_HOME: profile },
    }),
    openBrowser(options),
  ]);
  const editor = new Editor(directory, profile, server, browser, host);
  try {
    const url = server.getUrl(directory, vsix ? {} : { extensionDevelopmentPath: projectRoot });
    await Promise.all([host.waitForStart(), browser.page.goto(url, { timeout: 120_000 })]);
    await editor.setTheme(theme);
  } catch (error) {
    await editor.close();
    throw error;
  }
  return editor;
}

export class Editor {
  readonly page: Page;
  readonly directory: string;
  private readonly profile: string;
  private readonly server: Server;
  private readonly browser: BrowserSession;
  private readonly host: Host;

  constructor(directory: string, profile: string, server: Server, browser: BrowserSession, host: Host) {
    this.directory = directory;
    this.profile = profile;
    this.server = server;
    this.browser = browser;
    this.host = host;
    this.page = browser.page;
  }

  /** Runs a function in the extension host: `editor.evaluate((vscode, name) => …, "name")`. */
  evaluate<Argument, Result>(fn: HostFunction<Argument, Result>, argument?: Argument): Promise<Result> {
    return this.host.evaluate(fn, argument);
  }

  /** Opens a file in its default editor, in a tab that stays. */
  async open(path: string): Promise<void> {
    await this.evaluate(
      (vscode, file) => vscode.commands.executeCommand("vscode.open", vscode.Uri.file(file), { preview: false }),
      resolve(this.directory, path),
    );
  }

  /** Right-clicks a file or directory in the Explorer, which leaves its context menu open. */
  async openContextMenu(path: string): Promise<void> {
    await this.evaluate(
      (vscode, file) => vscode.commands.executeCommand("revealInExplorer", vscode.Uri.file(file)),
      resolve(this.directory, path),
    );
    const row = this.page.locator(".explorer-folders-view .monaco-list-row.selected", { hasText: basename(path) });
    await row.click({ button: "right" });
    await this.page.locator(".monaco-menu").waitFor();
  }

  /** Chooses an item of the open context menu. */
  async selectMenuItem(item: string): Promise<void> {
    // A menu ignores the mouse button for its first moments, but not the keyboard.
    await this.page.locator(".monaco-menu").getByRole("menuitem", { name: item }).hover();
    await this.page.keyboard.press("Enter");
  }

  async analyze(path: string): Promise<void> {
    await this.openContextMenu(path);
    await this.selectMenuItem("Analyze with Offdiag");
  }

  /** Runs a command from the Command Palette, by its title. */
  async runCommand(title: string): Promise<void> {
    await this.evaluate(
      (vscode, text) => vscode.commands.executeCommand("workbench.action.quickOpen", text),
      `>${title}`,
    );
    await this.selectQuickPickItem(title);
  }

  /** Clicks the first item of the open quick pick that has this text. */
  async selectQuickPickItem(text: string): Promise<void> {
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first().click();
  }

  /** The page inside a visible Offdiag tab. Where several are visible, they count in the order of opening. */
  getView(index = 0): FrameLocator {
    const frames = this.page.locator('iframe.webview.ready[src*="extensionId=offdiag.offdiag"]:visible');
    return frames.nth(index).contentFrame().frameLocator("#active-frame");
  }

  /** The active text editor's file name and cursor line (from 1), waiting for there to be one. */
  async getCursor(): Promise<{ file: string; line: number }> {
    const [path, line] = await this.evaluate(async ({ window }) => {
      const deadline = Date.now() + 20_000;
      while (!window.activeTextEditor) {
        if (Date.now() > deadline) throw new Error("No text editor is active.");
        await new Promise((done) => setTimeout(done, 25));
      }
      return [window.activeTextEditor.document.fileName, window.activeTextEditor.selection.active.line + 1] as const;
    });
    return { file: basename(path), line };
  }

  async setTheme(theme: Theme): Promise<void> {
    await this.evaluate(async ({ workspace }, name) => {
      const settings = workspace.getConfiguration("workbench");
      if (settings.get("colorTheme") !== name) await settings.update("colorTheme", name, true);
    }, themes[theme].name);
    await this.page.locator(`.monaco-workbench.${themes[theme].className}`).waitFor();
  }

  async resize(width: number, height: number): Promise<void> {
    await this.page.setViewportSize({ width, height });
  }

  /** Saves a PNG of the window, without notifications, once it has stopped changing. */
  async screenshot(file: string): Promise<void> {
    await this.evaluate(({ commands }) => commands.executeCommand("notifications.hideToasts"));
    let previous: Buffer | undefined;
    for (let attempt = 0; attempt < 8; attempt++) {
      await this.page.waitForTimeout(250);
      const screenshot = await this.page.screenshot({ path: file });
      if (previous?.equals(screenshot)) return;
      previous = screenshot;
    }
  }

  /** Reloads the window, as "Developer: Reload Window" does. */
  async reload(): Promise<void> {
    await Promise.all([this.host.waitForStart(), this.runCommand("Developer: Reload Window")]);
  }

  /** Console errors and uncaught exceptions so far, less those that code-server logs with no extension at all. */
  getErrors(): string[] {
    return this.browser.errors.filter((error) => !/vsda|Long running operations during shutdown/.test(error));
  }

  /** The server's processes: the extension host, engines, terminals. */
  listProcesses(): RunningProcess[] {
    return listDescendantProcesses(this.server.pid);
  }

  async close(): Promise<void> {
    await Promise.all([this.browser.close(), this.server.stop()]);
    this.host.close();
    rmSync(this.profile, { recursive: true, force: true, maxRetries: 3 });
  }
}
