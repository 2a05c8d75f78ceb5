import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { OutputFile, Plugin } from "esbuild";

/**
 * Builds the shell as one file, and each view as a file that loads when it is first shown.
 *
 * Left alone, esbuild makes a chunk for each set of views that share a file, and the first screen takes 35 requests
 * through the editor. Here every view imports the whole shell, so all that the shell uses is shared by all, as one chunk.
 */
export function createViewChunksPlugin(shell: string): Plugin {
  return {
    name: "view-chunks",
    setup(build) {
      Object.assign(build.initialOptions, {
        entryPoints: { main: shell },
        format: "esm",
        splitting: true,
        write: false,
      });
      build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
        kind === "dynamic-import" ? { path: resolve(resolveDir, path), namespace: "view" } : undefined,
      );
      build.onLoad({ filter: /./, namespace: "view" }, ({ path }) => ({
        contents: `import ${JSON.stringify(resolve(shell))}; export * from ${JSON.stringify(path)};`,
        resolveDir: dirname(path),
      }));
      build.onEnd(({ outputFiles }) => writeOutputFiles(outputFiles ?? []));
    },
  };
}

/** main.js would do nothing but import the shell's chunk, which therefore takes its place. main.css has every style. */
function writeOutputFiles(files: readonly OutputFile[]): void {
  const chunk = files.find(({ path }) => basename(path) === "main.js")?.text.match(/chunk-\w+\.js/)?.[0];
  if (!chunk) return;
  // Padded, so that the source maps' columns stay true.
  const [originalSpecifier, renamedSpecifier] = [`"./${chunk}"`, '"./main.js"'.padEnd(chunk.length + 4)];
  for (const { path, text, contents } of files) {
    const name = basename(path);
    if (name.startsWith("main.js") || (name.includes(".css") && !name.startsWith("main."))) continue;
    mkdirSync(dirname(path), { recursive: true });
    const content = name.endsWith(".js")
      ? text.replaceAll(originalSpecifier, renamedSpecifier).replace(chunk, "main.js")
      : contents;
    writeFileSync(join(dirname(path), name.replace(chunk, "main.js")), content);
  }
}
