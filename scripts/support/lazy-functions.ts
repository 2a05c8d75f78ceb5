import type { Plugin } from "esbuild";

/**
 * Defers the initialization of CommonJS packages that export one function until that function is first called. A dynamic
 * import cannot do this for synchronous callers.
 */
export function createLazyFunctionsPlugin(packageNames: RegExp): Plugin {
  const namespace = "lazy-function";
  return {
    name: namespace,
    setup(build) {
      build.onResolve({ filter: packageNames }, ({ path, kind, resolveDir }) =>
        kind === "import-statement" ? { path, namespace, pluginData: resolveDir } : undefined,
      );
      build.onLoad({ filter: /./, namespace }, ({ path, pluginData }) => ({
        contents: `let loaded; export default (...args) => (loaded ??= require(${JSON.stringify(path)}))(...args);`,
        resolveDir: pluginData,
      }));
    },
  };
}
