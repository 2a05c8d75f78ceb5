import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { prepareExample } from "../../scripts/support/examples.ts";
import { createWorkspace, type Editor, openEditor, waitUntil } from "../editor/index.ts";

describe("The WordNet example, as its README walks through it", () => {
  let editor: Editor;
  const readText = (file: string) => readFileSync(join(editor.directory, file), "utf8");

  before(async () => {
    editor = await openEditor({ directory: createWorkspace(prepareExample("wordnet")) });
    await editor.open("wordnet.offdiag.json");
  });
  after(() => editor?.close());

  it("leads from a cell to the line that made a word's feature", async () => {
    const view = editor.getView();
    await view.getByRole("gridcell", { name: "gold plant, predicted animal:" }).click();
    await view
      .getByRole("listbox", { name: "Examples" })
      .getByRole("option", { name: /plant.*animal/ })
      .first()
      .click();
    const line =
      readText("features.mjs")
        .split("\n")
        .findIndex((text) => text.includes("`word=")) + 1;
    await view
      .getByRole("link", { name: `features.mjs:${line}` })
      .first()
      .click();
    await waitUntil(async () => assert.deepEqual(await editor.getCursor(), { file: "features.mjs", line }));
  });

  it("says what the suggested edit fixed and broke once it is saved, and gives its line a lens", async () => {
    const view = editor.getView();
    const lenses = editor.page.locator(".codelens-decoration");
    await lenses.getByText("fires on 3,000 · 529 errors").first().waitFor();
    await view.getByRole("button", { name: "Run on save" }).click();
    await editor.page.locator(".monaco-dialog-box").getByRole("button", { name: "Run" }).click();
    await view.getByRole("button", { name: "Run on save", pressed: true }).waitFor();

    const [, suggestion] = readText("README.md").split(/```(?:js)?/);
    await editor.evaluate(async ({ window }, lines) => {
      const [textEditor] = window.visibleTextEditors.filter(({ document }) =>
        document.fileName.endsWith("features.mjs"),
      );
      const end = textEditor.document.positionAt(textEditor.document.getText().lastIndexOf("  return features;"));
      await textEditor.edit((edit) => edit.insert(end, lines));
      await textEditor.document.save();
    }, suggestion);

    const summaryMetrics = view.getByRole("region", { name: "Headline metrics" });
    await summaryMetrics.getByRole("link", { name: /fixed/ }).waitFor({ timeout: 90_000 });
    const [errors, fixed, broken] =
      /(\d+) errors.*?(\d+) fixed · (\d+) broken/s
        .exec(await summaryMetrics.innerText())
        ?.slice(1)
        .map(Number) ?? [];
    assert.ok(fixed > broken);
    assert.equal(errors, 529 - fixed + broken);
    await lenses.getByText(`fires on 3,000 · ${errors} errors`).first().waitFor();
    assert.deepEqual(editor.getErrors(), []);
  });
});
