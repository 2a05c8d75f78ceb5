#!/usr/bin/env node
// A separate entry file, because the compile cache covers only modules that are loaded after it is enabled.
import { createRequire, enableCompileCache } from "node:module";
import { join } from "node:path";

// The cache is next to the bundle, because another user could insert code into the shared temporary directory.
enableCompileCache(join(__dirname, "compiled"));
createRequire(__filename)("./cli-program.cjs");
