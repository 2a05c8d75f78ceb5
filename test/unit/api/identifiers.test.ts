import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { toolNames } from "../../../src/workspace/agent-tools.ts";
import { assertSnapshot } from "./key-snapshot.ts";

const { contributes } = JSON.parse(readFileSync("package.json", "utf8"));

/** Returns the source of a type in src/api, without comments. Types do not exist at run time. */
function readDeclaration(file: string, pattern: RegExp): string {
  const source = readFileSync(`src/api/${file}`, "utf8").replace(/\/\*.*?\*\//gs, "");
  const [, body] = pattern.exec(source) ?? assert.fail(`src/api/${file} has no match for ${pattern}`);
  return body;
}

function listUnionMembers(file: string, typeName: string): string[] {
  const body = readDeclaration(file, new RegExp(`type ${typeName} =(.*?);`, "s"));
  return Array.from(body.matchAll(/["`](.*?)["`]/g), ([, member]) => member);
}

function listInterfaceKeys(file: string, typeName: string): string[] {
  const body = readDeclaration(file, new RegExp(`export interface ${typeName} \\{(.*?)\\n\\}`, "s"));
  return Array.from(body.matchAll(/^ {2}(\w+)\??:/gm), ([, key]) => key);
}

/** Returns the path of each key and enumerated value that a JSON schema accepts. */
function listSchemaPaths(schema: any, path = "$"): string[] {
  if (typeof schema !== "object") return [];
  return [
    ...(schema.enum ? [`${path} = ${schema.enum.toSorted().join(" ")}`] : []),
    ...(schema.properties ? [`${path}: ${Object.keys(schema.properties).sort().join(" ")}`] : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, child]) => listSchemaPaths(child, `${path}.${key}`)),
    ...[schema.additionalProperties, schema.items].flatMap((child) => listSchemaPaths(child, `${path}.*`)),
    ...(schema.anyOf ?? []).flatMap((child) => listSchemaPaths(child, path)),
  ].sort();
}

describe("The public identifiers", () => {
  it("of the editor match their snapshot", () => {
    assertSnapshot("editor", {
      "contributed commands": contributes.commands.map(({ command }) => command),
      "registered commands": listUnionMembers("editor.ts", "CommandName"),
      "view types": contributes.customEditors.map(({ viewType }) => viewType),
      views: Object.values<any[]>(contributes.views).flatMap((views) => views.map(({ id }) => id)),
      "task types": contributes.taskDefinitions.map(({ type }) => type),
      "diagnostic codes": listUnionMembers("commands.ts", "DiagnosticCode"),
      "tool inputs": contributes.languageModelTools.map(
        ({ name, inputSchema }) => `${name}: ${Object.keys(inputSchema.properties).join(" ")}`,
      ),
      "workspace state": listUnionMembers("storage.ts", "WorkspaceStateKey"),
    });
  });

  it("of the experiment file match their snapshot", () => {
    const schema = JSON.parse(readFileSync("dist/experiment.schema.json", "utf8"));
    assertSnapshot("experiment-file", { keys: listSchemaPaths(schema) });
  });

  it("of saved views and links match their snapshot", () => {
    assertSnapshot("views", {
      view: listInterfaceKeys("view.ts", "ViewJson"),
      link: listInterfaceKeys("view.ts", "LinkJson"),
      options: listUnionMembers("view.ts", "ViewOptionKey"),
      "topic options": listInterfaceKeys("view.ts", "TopicOptions"),
      "feature orders": listUnionMembers("view.ts", "FeatureOrder"),
    });
  });

  it("in package.json are implemented", () => {
    assert.deepEqual(
      contributes.languageModelTools.map(({ name }) => name),
      toolNames,
    );
    const commandIds = listUnionMembers("editor.ts", "CommandName").map((name) => `offdiag.${name}`);
    for (const { command } of contributes.commands) assert.ok(commandIds.includes(command), command);
  });
});
