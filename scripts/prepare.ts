// npm runs this before it packs the command line or installs it from a git URL.
import { basename } from "node:path";
import { projectRoot } from "./support/paths.ts";
import { createNodeCommand, runCommand, SetupError } from "./support/shell.ts";

const { npm_config_global, npm_config_install_links } = process.env;
if (
  npm_config_global === "true" &&
  npm_config_install_links !== "true" &&
  basename(projectRoot).startsWith("git-clone")
) {
  throw new SetupError("Add --install-links to this command. Without it, npm links to a clone that it then deletes.");
}

runCommand(createNodeCommand("esbuild.mjs"));
await import("./notices.ts");
