import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { prepareExample } from "../../scripts/support/examples.ts";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";

describe("A first visit, with no files of one's own", () => {
  let editor: Editor;
  const examples = readdirSync("examples");
  const closeAll = () => editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.closeAllEditors"));

  before(async () => {
    for (const name of examples) prepareExample(name);
    editor = await openEditor({ directory: createWorkspace({}) });
  });
  beforeEach(closeAll);
  after(() => editor?.close());

  it("goes from the walkthrough to the example, edits a feature, and runs it", async () => {
    // A new profile shows the editor's own walkthrough first.
    await waitUntil(async () => {
      await editor.evaluate(({ commands }) =>
        commands.executeCommand("workbench.action.openWalkthrough", "offdiag.offdiag#start"),
      );
      await editor.page.getByRole("button", { name: "Open the Example" }).last().click({ timeout: 3000 });
    });
    await editor.getView().getByRole("tab", { name: "Runs" }).click();
    await editor.getView().getByRole("row", { name: /#1/ }).waitFor();
    assert.equal(await editor.getView().getByText("These results are older than").count(), 0);
    const experimentFile = await editor.evaluate(({ window }) =>
      window.tabGroups.all
        .flatMap(({ tabs }) => tabs)
        .map(({ input }: any) => input?.uri?.fsPath)
        .find((path) => path?.endsWith(".offdiag.json")),
    );
    const featuresFile = join(dirname(experimentFile), "features.mjs");
    const addFeature = "$&\n  features['second=' + words.at(1)] = 1;";
    writeFileSync(
      featuresFile,
      readFileSync(featuresFile, "utf8").replace(/(?<=allFeatures[^}]*)const words = .*/, addFeature),
    );
    await editor.getView().getByRole("button", { name: "Run", exact: true }).click();
    await editor.page.locator(".monaco-dialog-box").getByRole("button", { name: "Run" }).click();
    await editor
      .getView()
      .getByRole("link", { name: /^[1-9]\d* fixed/ })
      .first()
      .waitFor({ timeout: 90_000 });
  });

  for (const name of examples) {
    it(`opens the ${name} example, with every tab free of errors`, async () => {
      await editor.evaluate(({ commands }, example) => commands.executeCommand("offdiag.openExample", example), name);
      const view = editor.getView();
      await view.getByRole("heading", { level: 1 }).waitFor({ state: "attached" });
      await view.getByRole("tablist", { name: "Views" }).waitFor();
      for (const tab of await view.getByRole("tablist", { name: "Views" }).getByRole("tab").all()) {
        await tab.click();
        const title = await tab.innerText();
        await waitUntil(async () => {
          assert.notEqual((await view.getByRole("tabpanel", { name: title }).innerText()).trim(), "", title);
          assert.equal(await view.getByRole("progressbar").count(), 0, title);
          assert.deepEqual(await findAccessibilityViolations(view), [], title);
        }, 45_000);
      }
      assert.deepEqual(editor.getErrors(), []);
    });
  }
});
