import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureCondaEnvironment } from "./conda.ts";
import { registerCleanup } from "./exit.ts";
import { type Command, captureOutput, findExecutable, SetupError } from "./shell.ts";

export interface ServerOptions {
  /** A directory for the editor's settings and state. */
  profile: string;
  extensions: string;
  settings?: Record<string, unknown>;
  /** Without one, any local user can connect: that is for short-lived test servers only. */
  password?: string;
  flags?: string[];
  env?: Record<string, string>;
}

export interface Server {
  pid: number;
  /** The URL of a window on `directory`. `paths` replace the desktop editor's command-line flags. */
  getUrl(directory: string, paths?: { extensionDevelopmentPath?: string; extensionTestsPath?: string }): string;
  stop(): Promise<void>;
}

/** The command that runs code-server, which is VS Code with its window in a browser. Installs it if need be. */
function getCodeServerCommand(): Command {
  const installed = findExecutable("code-server");
  if (installed) return [installed];
  const alternativeAdvice = "Or install code-server yourself (https://coder.com/docs/code-server/install).";
  const prefix = ensureCondaEnvironment("code-server", ["code-server"], alternativeAdvice);
  // The package's own launcher splits arguments at spaces.
  return [join(prefix, "bin", "node"), join(prefix, "share", "code-server", "out", "node", "entry.js")];
}

/** Keeps code-server away from the user's own configuration, and from the extension gallery. */
function createIsolatedCommand(profile: string, extensions: string): { command: Command; env: NodeJS.ProcessEnv } {
  const config = join(profile, "config.yaml");
  writeFileSync(config, "cert: false\n");
  // Inherited from an editor's terminal, these would hand the request to that editor, or override the address.
  const { VSCODE_IPC_HOOK_CLI, CODE_SERVER_PARENT_PID, HASHED_PASSWORD, PORT, ...env } = process.env;
  return {
    command: [
      ...getCodeServerCommand(),
      "--config",
      config,
      "--user-data-dir",
      profile,
      "--extensions-dir",
      extensions,
    ],
    env: { ...env, EXTENSIONS_GALLERY: "{}" },
  };
}

export function installExtension(vsix: string, profile: string, extensions: string): void {
  const { command, env } = createIsolatedCommand(profile, extensions);
  captureOutput([...command, "--install-extension", vsix], { env });
}

function writeSettings(profile: string, settings: Record<string, unknown> = {}): void {
  const defaultSettings = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": true,
    "git.openRepositoryInParentFolders": "never",
  };
  mkdirSync(join(profile, "User"), { recursive: true });
  writeFileSync(join(profile, "User", "settings.json"), JSON.stringify({ ...defaultSettings, ...settings }, null, 2));
}

function killProcessGroup(pid: number): void {
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // The process group has already exited.
  }
}

/** Starts code-server on a free loopback port. It stops, with all that it started, when this process ends. */
export async function startServer(options: ServerOptions): Promise<Server> {
  writeSettings(options.profile, options.settings);
  const { command, env } = createIsolatedCommand(options.profile, options.extensions);
  const [program, ...args] = command;
  args.push("--bind-addr", "127.0.0.1:0", "--auth", options.password ? "password" : "none", ...(options.flags ?? []));
  args.push("--disable-telemetry", "--disable-update-check", "--disable-proxy", "--ignore-last-opened");
  const child = spawn(program, args, {
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...env, ...options.env, PASSWORD: options.password },
  });
  await once(child, "spawn");
  const pid = child.pid as number;
  const exited = once(child, "exit");
  let isRunning = true;
  const kill = (): void => {
    if (isRunning) killProcessGroup(pid);
    isRunning = false;
  };
  registerCleanup(kill);

  const host = await new Promise<string>((resolve, reject) => {
    let log = "";
    const handleOutput = (chunk: Buffer): void => {
      log = (log + chunk).slice(-4000);
      const listening = /listening on http:\/\/([\d.:]+)\//.exec(log);
      if (listening) resolve(listening[1]);
    };
    child.stdout.on("data", handleOutput);
    child.stderr.on("data", handleOutput);
    exited.then(() => reject(new SetupError(`code-server did not start:\n${log}`)));
  });

  return {
    pid,
    getUrl(directory, paths = {}) {
      const payload = Object.entries(paths).map(([flag, path]) => [flag, `vscode-remote://${host}${encodeURI(path)}`]);
      const query = payload.length > 0 ? `&payload=${encodeURIComponent(JSON.stringify(payload))}` : "";
      return `http://${host}/?folder=${encodeURIComponent(directory)}${query}`;
    },
    async stop() {
      kill();
      await exited;
    },
  };
}
