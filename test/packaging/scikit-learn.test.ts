import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assertSameNumbers } from "../../bench/harness/commands.ts";
import { ensurePython } from "../../scripts/support/conda.ts";
import { prepareExample } from "../../scripts/support/examples.ts";
import { cliPath, projectRoot } from "../../scripts/support/paths.ts";
import { captureOutput, createNodeCommand } from "../../scripts/support/shell.ts";
import { createWorkspace } from "../editor/workspace.ts";

const page = readFileSync(join(projectRoot, "docs", "scikit-learn.md"), "utf8");

function extractCodeBlocks(language: string): string {
  return Array.from(page.matchAll(new RegExp(`\`\`\`${language}\\r?\\n(.*?)\`\`\``, "gs")), ([, code]) => code).join(
    "\n",
  );
}

function createDefinitionsCsv(split: string, labels: string[]): string {
  const rows = readFileSync(join(prepareExample("wordnet"), "data", `${split}.tsv`), "utf8")
    .split("\n")
    .map((line) => line.split("\t"))
    .filter(([, , label]) => labels.includes(label))
    .slice(0, 300);
  return ["id,text,label", ...rows.map(([id, text, label]) => `${id},"${text}",${label}`)].join("\n");
}

for (const labels of [
  ["animal", "food", "plant"],
  ["animal", "plant"],
]) {
  describe(`The scikit-learn page, with ${labels.length} labels`, () => {
    const script = extractCodeBlocks("python");
    let cwd: string;
    let expected: Record<string, any>;

    const runOffdiag = (command: string, ...args: string[]) =>
      JSON.parse(
        captureOutput(createNodeCommand(cliPath, command, "experiment.offdiag.json", "--json", ...args), { cwd }),
      );

    before(function () {
      this.timeout(0); // The first run installs Python.
      cwd = createWorkspace({
        "train.csv": createDefinitionsCsv("train", labels),
        "test.csv": createDefinitionsCsv("test", labels),
        "train.py": script,
        "experiment.offdiag.json": extractCodeBlocks("json"),
      });
      expected = JSON.parse(
        captureOutput([ensurePython(), join(import.meta.dirname, "scikit-learn-numbers.py")], { cwd }),
      );
    });

    for (const model of ["tfidf", "custom"]) {
      it(`gives scikit-learn's metrics for ${model}`, () => {
        assertSameNumbers(runOffdiag("eval").models[model].metrics, expected[model].metrics);
      });

      it(`gives scikit-learn's score and contributions for ${model}`, () => {
        const { id, label, explanation } = expected[model];
        const actual = runOffdiag("explain", "--model", model, "--id", id, "--label", label);
        assert.deepEqual(Object.keys(actual.contributions).sort(), Object.keys(explanation.contributions).sort());
        assertSameNumbers(actual, explanation);
      });
    }

    it("traces a suffix to its f-string", () => {
      const line = script.split("\n").findIndex((text) => text.includes('f"suffix=')) + 1;
      assertSameNumbers(runOffdiag("blame", "--model", "custom").features["suffix=ing"], { file: "train.py", line });
    });
  });
}
