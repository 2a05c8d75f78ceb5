// npm start [-- --no-editor]
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startServer } from "./support/code-server.ts";
import { resolveDesktopEditor } from "./support/desktop.ts";
import { prepareExample } from "./support/examples.ts";
import { cliPath, createTemporaryDirectory, projectRoot } from "./support/paths.ts";
import { buildProject, createNodeCommand, runCommand, SetupError } from "./support/shell.ts";

const openerExtension = join(projectRoot, "scripts", "opener");

async function openOnDesktop(directory: string): Promise<boolean> {
  const executable = await resolveDesktopEditor();
  if (!executable) return false;
  console.log("Opening VS Code…");
  const flags = [projectRoot, openerExtension].map((extension) => `--extensionDevelopmentPath=${extension}`);
  const child = spawn(executable, [...flags, directory], {
    detached: true,
    stdio: "ignore",
  });
  child.unref();
  // It exits with 0 if it hands over to a running instance, and otherwise stays.
  const [status] = await Promise.race([once(child, "exit"), sleep(3000, [0])]);
  if (status !== 0) console.log(`${executable} did not start. Using code-server instead.`);
  return status === 0;
}

async function serveEditor(directory: string): Promise<void> {
  const password = randomBytes(12).toString("base64url");
  const profile = createTemporaryDirectory("start");
  const extensions = createTemporaryDirectory("extensions");
  symlinkSync(openerExtension, join(extensions, "offdiag.example-opener-1.0.0"));
  const server = await startServer({ profile, extensions, password, flags: ["--disable-workspace-trust"] });
  const url = server.getUrl(directory, { extensionDevelopmentPath: projectRoot });
  console.log(`\nOpen this in a browser:\n\n  ${url}\n\nPassword: ${password}\n\nPress Ctrl+C to stop.`);
}

const { values } = parseArgs({ options: { "no-editor": { type: "boolean" } } });
buildProject();
const directory = prepareExample("wordnet");
console.log("\n$ offdiag eval examples/wordnet/wordnet.offdiag.json\n");
runCommand(createNodeCommand(cliPath, "eval", join(directory, "wordnet.offdiag.json")));
console.log();

try {
  if (!values["no-editor"] && !(await openOnDesktop(directory))) await serveEditor(directory);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  const advice = "On a desktop, install VS Code (https://code.visualstudio.com), open this folder in it and press F5.";
  throw new SetupError(`No editor could be started. ${error.message}\n${advice}`);
}
