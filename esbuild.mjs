// Builds every bundle into dist/. With --watch, keeps rebuilding.
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { build, context } from "esbuild";
import { toJSONSchema } from "zod";
import { createLazyFunctionsPlugin } from "./scripts/support/lazy-functions.ts";
import { createViewChunksPlugin } from "./scripts/support/view-chunks.ts";
import { loadSettingsSchema } from "./src/tasks/settings-schema.ts";

const sharedOptions = { bundle: true, minify: true, sourcemap: "linked", logLevel: "warning" };
const browserOptions = { ...sharedOptions, target: "chrome120", tsconfig: "webview/tsconfig.json" };

const bundles = [
  {
    ...sharedOptions,
    entryPoints: {
      extension: "src/extension/main.ts",
      engine: "src/engine/process.ts",
      worker: "src/engine/worker.ts",
      cli: "src/cli/main.ts",
      "cli-program": "src/cli/program.ts",
    },
    outdir: "dist",
    outExtension: { ".js": ".cjs" },
    platform: "node",
    // The editor runs these on its own Node.
    target: "node22",
    // jsonc-parser's default entry hides its imports from bundlers.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    // Initializing these takes about a tenth of a small command's time, and most commands never call them.
    plugins: [createLazyFunctionsPlugin(/^@stdlib\/math-/)],
    external: ["vscode", "@duckdb/node-bindings"],
  },
  {
    ...browserOptions,
    outdir: "dist/webview",
    plugins: [createViewChunksPlugin("webview/main.tsx")],
    loader: { ".ttf": "file" },
  },
  // An exported report carries this inside it.
  {
    ...browserOptions,
    entryPoints: { report: "webview/report.tsx" },
    outdir: "dist",
    sourcemap: false,
    loader: { ".ttf": "dataurl" },
  },
];

function copyGrammars() {
  mkdirSync("dist/grammars", { recursive: true });
  for (const suffix of ["", "-python", "-javascript", "-typescript", "-tsx", "-java"]) {
    const name = `tree-sitter${suffix}.wasm`;
    cpSync(`node_modules/@vscode/tree-sitter-wasm/wasm/${name}`, `dist/grammars/${name}`);
  }
}

async function writeSchema() {
  const schema = {
    ...toJSONSchema(await loadSettingsSchema(), { target: "draft-7" }),
    allowComments: true,
    allowTrailingCommas: true,
  };
  writeFileSync("dist/experiment.schema.json", JSON.stringify(schema));
}

rmSync("dist", { recursive: true, force: true });
copyGrammars();
await writeSchema();
if (process.argv.includes("--watch")) {
  for (const options of bundles) await (await context(options)).watch();
} else {
  await Promise.all(bundles.map((options) => build(options)));
}
