import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { prepareExample } from "../../scripts/support/examples.ts";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";

describe("The views of parses", () => {
  let editor: Editor;
  const getExampleOptions = () => editor.getView().getByRole("listbox", { name: "Examples" }).getByRole("option");

  before(async () => {
    const directory = createWorkspace({});
    for (const name of ["constituency", "dependency"]) cpSync(prepareExample(name), directory, { recursive: true });
    editor = await openEditor({ directory });
  });
  after(() => editor?.close());

  it("leads from a relabelled bracket to its gold and predicted subtrees", async () => {
    await editor.open("constituency.offdiag.json");
    const view = editor.getView();
    await view.getByLabel("Headline metrics").getByRole("link", { name: "1 failed parse" }).waitFor();
    await view.getByRole("gridcell", { name: "gold ADJP, predicted NP: 1 bracket" }).click();
    await waitUntil(async () => assert.equal(await getExampleOptions().count(), 1));
    await view.getByRole("button", { name: "Close the subtrees" }).click();
    await view.getByRole("button", { name: "ADJP-PRD: ADJP relabelled as NP" }).click();
    const getNodeLabels = (name: string) => view.getByRole("img", { name }).locator("text").allTextContents();
    await waitUntil(async () => {
      assert.deepEqual(await getNodeLabels("Gold subtree"), ["ADJP-PRD", "JJ", "cold"]);
      assert.deepEqual(await getNodeLabels("Predicted subtree"), ["NP", "NN", "cold"]);
    });
    assert.deepEqual(await findAccessibilityViolations(view), []);
  });

  it("walks the tree by keyboard", async () => {
    const view = editor.getView();
    await view.locator('.tree-node[tabindex="0"]').press("ArrowDown");
    await editor.page.keyboard.press("Enter");
    await view.getByRole("region", { name: "Subtrees" }).getByText("JJ mistagged as NN").first().waitFor();
    await editor.page.keyboard.press("Escape");
    await view.getByRole("region", { name: "Subtrees" }).waitFor({ state: "detached" });
  });

  it("leads from a confused relation to its arc, and on to the parse's line", async () => {
    await editor.runCommand("View: Close All Editors");
    await editor.open("dependency.offdiag.json");
    const view = editor.getView();
    await view.getByRole("link", { name: "nmod → obl" }).click();
    await waitUntil(async () => assert.equal(await getExampleOptions().count(), 1));
    await view.getByText("“flipper” is nmod of “seal”, predicted obl of “fed”").waitFor();
    assert.equal(await view.locator(".dependency-arcs.predicted .wrong_head.chosen").count(), 1);
    assert.deepEqual(await findAccessibilityViolations(view), []);
    await view.getByRole("toolbar", { name: "Words" }).getByRole("button", { name: "keeper" }).click();
    await view.getByText("“keeper” is nsubj of “fed”").waitFor();
    await view.getByRole("link", { name: "before.conllu:2" }).click();
    await waitUntil(async () => assert.equal((await editor.getCursor()).line, 2));
    assert.deepEqual(editor.getErrors(), []);
  });
});
