// npm run package [-- --target linux-arm64]
import { parseArgs } from "node:util";
import { projectRoot } from "./support/paths.ts";
import { buildProject } from "./support/shell.ts";
import { packageExtension } from "./support/vsix.ts";

const { values } = parseArgs({ options: { target: { type: "string" } } });
buildProject();
const vsix = await packageExtension(projectRoot, values.target);
console.log(`Install it with: code --install-extension ${vsix}`);
