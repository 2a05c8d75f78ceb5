import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { activateExtension } from "./support.ts";

async function invokeTool(tool: string, input: object = {}) {
  const options = { input: { experiment: "wordnet.offdiag.json", ...input }, toolInvocationToken: undefined };
  const [part]: any[] = (await vscode.lm.invokeTool(`offdiag_${tool}`, options)).content;
  assert.ok(part.value.length <= 12_100);
  return JSON.parse(part.value);
}

describe("The tools for coding agents", () => {
  before(activateExtension);

  it("lead from the summary to an error, its features and their lines", async () => {
    const { examples, topConfusions } = await invokeTool("summary");
    assert.equal(examples, 3000);
    const [{ gold, predicted, count }] = topConfusions;
    const exampleList = await invokeTool("examples", {
      query: `gold = ${gold} AND logreg.prediction = ${predicted}`,
      limit: 1000,
    });
    assert.deepEqual([exampleList.total, exampleList.examples.length], [count, Math.min(count, 25)]);
    const { label, features } = await invokeTool("explain", { id: exampleList.examples[0].id });
    assert.equal(label, predicted);
    assert.match(features[0].line, /^features\.mjs:\d+$/);
    assert.ok((await invokeTool("blame")).worstLines.some(({ pattern }: any) => pattern === "word={}"));
  });

  it("say what to do next when they cannot answer", async () => {
    await assert.rejects(invokeTool("examples", { query: "logerg" }), /Models: logreg, bayes/);
    await assert.rejects(
      invokeTool("summary", { experiment: "../elsewhere.csv" }),
      /outside the workspace.*wordnet\.offdiag\.json/,
    );
  });

  it("say what an edit fixed and broke", async () => {
    const directory = vscode.workspace.workspaceFolders?.[0].uri.fsPath as string;
    await assert.rejects(invokeTool("run_difference"), /now the baseline/);
    const sourcePath = join(directory, "features.mjs");
    writeFileSync(sourcePath, readFileSync(sourcePath, "utf8").replace("word.length > 5", "word.length > 50"));
    execFileSync(process.execPath, ["train.mjs"], { cwd: directory });
    const { summary, fixed, broken } = await invokeTool("run_difference");
    assert.ok(broken.total > fixed.total && fixed.total > 0);
    assert.match(summary, new RegExp(`^accuracy [\\d.]+ ▼[\\d.]+ · ${fixed.total} fixed · ${broken.total} broken · p`));
  });
});
