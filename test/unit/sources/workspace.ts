import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { createSourceIndex } from "../../../src/sources/source-index.ts";
import type { SourceScope } from "../../../src/sources/types.ts";

const grammars = dirname(createRequire(import.meta.url).resolve("@vscode/tree-sitter-wasm"));
const root = realpathSync(mkdtempSync(join(tmpdir(), "offdiag-sources-")));
process.on("exit", () => rmSync(root, { recursive: true, force: true }));

/** Writes files into a new directory and indexes it. */
export async function createIndexedWorkspace(
  files: Record<string, string>,
  getScope = (directory: string): SourceScope => ({ directory }),
) {
  const directory = mkdtempSync(join(root, "workspace-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
  const index = createSourceIndex(grammars);
  await index.refresh(getScope(directory));
  const toRelativePath = (file: string) => relative(directory, file).replaceAll(sep, "/");
  const getLocations = (name: string) =>
    index.trace([name])[0].map(({ file, line }) => `${toRelativePath(file)}:${line}`);
  return { directory, index, toRelativePath, getLocations };
}

/**
 * Checks code against its own comments. A line ending in `=> a ; b` must be the location of the names `a` and `b`, one
 * ending in `=> silent` must be listed although no name is traced to it, and no other line may be listed.
 */
export async function assertAnnotatedLocations(files: Record<string, string>, untraced: string[] = []) {
  const expected: Record<string, string[]> = Object.fromEntries(untraced.map((name) => [name, []]));
  const annotatedNames = new Set<string>();
  for (const [file, text] of Object.entries(files)) {
    for (const [at, line] of text.split("\n").entries()) {
      for (const name of /(?:#|\/\/) => (.*)/.exec(line)?.[1].split(" ; ") ?? []) {
        annotatedNames.add(`${file}:${at + 1}`);
        if (name !== "silent") expected[name] = [...(expected[name] ?? []), `${file}:${at + 1}`];
      }
    }
  }
  const names = Object.keys(expected);
  assert.ok(names.length > 0);
  const { index, toRelativePath } = await createIndexedWorkspace(files);
  const formatLocation = ({ file, line }: { file: string; line: number }) => `${toRelativePath(file)}:${line}`;
  const traced = index.trace(names);
  assert.deepEqual(Object.fromEntries(names.map((name, at) => [name, traced[at].map(formatLocation)])), expected);
  assert.deepEqual(new Set(index.getFeatureSites(traced.flat()).map(formatLocation)), annotatedNames);
}
