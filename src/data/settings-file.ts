import { TextDecoder } from "node:util";
import { findNodeAtLocation, type ParseError, parse, parseTree, printParseErrorCode } from "jsonc-parser";
import type { InputError } from "../core/errors.ts";
import type { DataFile } from "./files/data-file.ts";
import { limits } from "./limits.ts";
import { formatList, quoteValue } from "./message-format.ts";
import type { Settings, SettingsSchema } from "./settings.ts";
import { getNestingDepth } from "./values/json.ts";

type Issue = NonNullable<ReturnType<SettingsSchema["safeParse"]>["error"]>["issues"][number];

const options = { allowTrailingComma: true };

/** Parses and validates an experiment file. Throws an `InputError` with the line of the first error. */
export async function readSettings(file: DataFile, schema: SettingsSchema): Promise<Settings> {
  const text = await file.text();
  function createErrorAtOffset(offset: number, reason: string): InputError {
    const line = text.slice(0, offset).split("\n").length;
    return file.createInputError(reason, { line, excerpt: text.split("\n")[line - 1] });
  }
  function createErrorAtPath(path: readonly PropertyKey[], reason: string): InputError {
    const tree = parseTree(text, [], options);
    const node = tree && findNodeAtLocation(tree, path as (string | number)[]);
    return createErrorAtOffset((node?.parent?.type === "property" ? node.parent : node)?.offset ?? 0, reason);
  }

  if (getNestingDepth(text) > limits.nesting)
    throw file.createInputError(`it nests deeper than the limit of ${limits.nesting}.`);
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, options);
  if (errors.length > 0) {
    const reason = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
    throw createErrorAtOffset(errors[0].offset, `this is not valid JSON: ${reason.toLowerCase()}.`);
  }
  const result = schema.safeParse(value);
  if (!result.success) throw createErrorAtPath(...describeIssues(result.error.issues, []));
  for (const [path, encoding] of Object.entries(result.data.encodings ?? {})) {
    try {
      new TextDecoder(encoding);
    } catch {
      throw createErrorAtPath(
        ["encodings", path],
        `${quoteValue(encoding)} is not a known encoding. Try "windows-1252" or "utf-16le".`,
      );
    }
  }
  return result.data;
}

function describeIssues(issues: readonly Issue[], parentPath: PropertyKey[]): [path: PropertyKey[], reason: string] {
  // A misspelt key also makes a required one seem absent, and is the more useful error.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = [...parentPath, ...issue.path];
  if (issue.code === "unrecognized_keys") return [[...path, issue.keys[0]], `unknown key ${formatList(issue.keys)}.`];
  if (issue.code === "invalid_union") {
    const nearest = issue.errors.find(([first]) => first.code !== "invalid_type" || first.path.length > 0);
    if (nearest) return describeIssues(nearest, path);
  }
  if (path.join() === "examples")
    return [path, '"examples" must name the file with the gold labels. It may be a model\'s file too.'];
  const reason = issue.message
    .replace(/^Invalid (input|option): /, "")
    .replace("received undefined", "but it is absent");
  return [path, `${path.length > 0 ? quoteValue(path.join(".")) : "the experiment"}: ${reason}.`];
}
