#!/usr/bin/env node
// Takes the arguments that @vscode/test-electron gives desktop VS Code, and runs the same suite in code-server.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { startServer } from "../../scripts/support/code-server.ts";
import { openBrowser } from "../editor/browser.ts";
import { testSettings } from "../editor/profile.ts";

const { values, positionals } = parseArgs({ strict: false });
const { extensionDevelopmentPath, extensionTestsPath, "user-data-dir": profile } = values;

const server = await startServer({
  profile,
  extensions: join(profile, "extensions"),
  settings: testSettings,
  flags: ["--disable-workspace-trust"],
  env: { XDG_DATA_HOME: profile },
});
const { page, close } = await openBrowser();

const ignoredLogPattern =
  /connection token|Creating a socket|reconnection-grace|Service Worker|additional builtin extensions/;
const status = await new Promise((resolve, reject) => {
  const idleTimer = setTimeout(() => reject(new Error("The extension host logged nothing for 180 seconds.")), 180_000);
  Promise.all([
    page.exposeFunction("codeAutomationExit", resolve),
    page.exposeFunction("codeAutomationLog", (_level, args) => {
      idleTimer.refresh();
      if (!ignoredLogPattern.test(args[0])) console.log(...args);
    }),
  ])
    .then(() => page.goto(server.getUrl(positionals[0], { extensionDevelopmentPath, extensionTestsPath })))
    .catch(reject);
});
await close();
process.exit(status);
