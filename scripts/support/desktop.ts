import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { downloadAndUnzipVSCode } from "@vscode/test-electron";
import { cacheDirectory } from "./paths.ts";
import { findExecutable } from "./shell.ts";

function hasDisplay(): boolean {
  if (process.platform === "linux") return Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
  return !process.env.SSH_CONNECTION;
}

/** The application itself. The `code` on the PATH is a launcher, which returns at once and hides the exit status. */
function findDesktopEditor(): string | undefined {
  const launcher = findExecutable("code");
  const relativePaths = ["../code", "../Code.exe", "../../../MacOS/Code", "../../../MacOS/Electron"];
  return [
    ...(launcher ? relativePaths.map((path) => join(dirname(realpathSync(launcher)), path)) : []),
    "/Applications/Visual Studio Code.app/Contents/MacOS/Code",
    "/Applications/Visual Studio Code.app/Contents/MacOS/Electron",
    "/snap/code/current/usr/share/code/code",
  ].find((path) => existsSync(path) && statSync(path).isFile());
}

async function downloadDesktopEditor(): Promise<string | undefined> {
  const cachePath = join(cacheDirectory, "vscode");
  console.log(`VS Code is not installed, so a copy in ${cachePath} is used. Downloading it if need be…`);
  mkdirSync(cachePath, { recursive: true });
  try {
    return await downloadAndUnzipVSCode({ cachePath, timeout: 5000, reporter: { report() {}, error() {} } });
  } catch (error) {
    console.log(`VS Code could not be downloaded (${error}). Using code-server instead.`);
    return undefined;
  }
}

/** Desktop VS Code's executable, downloaded if it is not installed. Undefined, saying why, where it cannot be used. */
export async function resolveDesktopEditor(): Promise<string | undefined> {
  // VS Code's own terminals and tasks may set this, and it would make the application behave as Node.
  delete process.env.ELECTRON_RUN_AS_NODE;
  if (hasDisplay()) return findDesktopEditor() ?? downloadDesktopEditor();
  console.log("There is no display, so VS Code runs as code-server, with its window in a browser.");
  return undefined;
}
