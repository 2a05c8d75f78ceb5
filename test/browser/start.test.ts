import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { projectRoot } from "../../scripts/support/paths.ts";
import { openBrowser, waitUntil } from "../editor/index.ts";

describe("npm start, with no display", () => {
  it("prints the evaluation, serves the analysis behind a password, and stops its server when it ends", async () => {
    const env = { ...process.env, DISPLAY: "", WAYLAND_DISPLAY: "", SSH_CONNECTION: "remote" };
    const child = spawn(process.execPath, ["scripts/run.mjs", "start"], {
      cwd: projectRoot,
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(child, "exit");
    let stdout = "";
    child.stdout.on("data", (chunk) => (stdout += chunk));
    const { page, close } = await openBrowser();
    try {
      const [, url, password] = await waitUntil(
        () => /(http:\/\/127\.0\.0\.1:\S+)\s+Password: (\S+)/.exec(stdout) ?? assert.fail(stdout),
        120_000,
      );
      assert.match(stdout, /accuracy +\d/);
      await page.goto(url);
      await page.locator("input[type=password]").fill(password);
      await page.keyboard.press("Enter");
      const view = page.frameLocator("iframe.webview").frameLocator("#active-frame");
      await view.getByRole("grid", { name: "Confusion matrix" }).waitFor({ timeout: 60_000 });

      child.kill("SIGINT");
      await exited;
      await waitUntil(() => assert.rejects(fetch(url)));
    } finally {
      child.kill();
      await close();
    }
  });
});
