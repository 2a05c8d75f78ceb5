import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { Engine } from "../../src/engine/engine.ts";

/** By relative path. An object is written as JSON, and an array as JSON Lines. */
export type Files = Record<string, string | Uint8Array | object>;

const cleanups: (() => unknown)[] = [];

afterEach(async () => {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
});

export function writeFiles(directory: string, files: Files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(
      join(directory, name),
      isRaw
        ? content
        : [content]
            .flat()
            .map((line) => `${JSON.stringify(line)}\n`)
            .join(""),
    );
  }
}

/** Writes `files` to a new temporary directory that is removed after the test. */
export function createTempDirectory(files: Files) {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "offdiag-test-")));
  cleanups.push(() => rmSync(directory, { recursive: true, force: true }));
  writeFiles(directory, files);
  return directory;
}

/** Loads the named files: by default the experiment file if there is one, else all of them in order. */
export async function tryLoadExperiment(files: Files, names?: string[], options: object = {}) {
  const directory = createTempDirectory(files);
  const engine = new Engine({ assets: resolve("dist"), ...options });
  cleanups.push(() => engine.close());
  const experiments = Object.keys(files).filter((name) => name.endsWith(".offdiag.json"));
  const paths = (names ?? (experiments.length ? experiments.slice(0, 1) : Object.keys(files))).map((name) =>
    join(directory, name),
  );
  const reload = () => engine.load(paths);
  const sendRequest = (name: any, input?: any, scope: any = {}): Promise<any> => engine.sendRequest(name, scope, input);
  return { directory, engine, reload, sendRequest, ...(await reload()) };
}

/** Calls `tryLoadExperiment` and asserts that the load succeeds. */
export async function openExperiment(files: Files, names?: string[], options?: object) {
  const opened = await tryLoadExperiment(files, names, options);
  assert.equal(opened.diagnostic?.message, undefined);
  return opened;
}

/** Returns the report that `offdiag eval --json` prints. */
export async function evaluateFiles(files: Files, scope: object = {}) {
  return (await openExperiment(files)).sendRequest("report", undefined, scope);
}

/** Asserts that loading `files` fails, and returns the diagnostic. */
export async function expectInputError(files: Files, names?: string[]) {
  const { diagnostic } = await tryLoadExperiment(files, names);
  assert.ok(diagnostic, "the files were accepted");
  return diagnostic;
}

export function assertClose(actual: number, expected: number, tolerance = 1e-9) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `expected ${expected}, got ${actual}`);
}
