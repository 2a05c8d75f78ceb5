import { readdirSync } from "node:fs";
import { join } from "node:path";
import { format } from "node:util";

/** The extension host calls this, in the bundle that run.ts writes beside the bundled tests. */
export async function run(): Promise<void> {
  const { default: Mocha } = await import("mocha");
  // The host's console passes arguments on as they are, without filling in a format string.
  Mocha.reporters.Base.consoleLog = (...args) => console.log(format(...args));
  const mocha = new Mocha({ timeout: 60_000, forbidPending: true, failZero: true, color: false });
  for (const file of readdirSync(__dirname).filter((name) => name.endsWith(".test.cjs"))) {
    mocha.addFile(join(__dirname, file));
  }
  const failures = await new Promise<number>((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} of the tests failed.`);
}
