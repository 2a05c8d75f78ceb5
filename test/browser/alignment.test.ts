import assert from "node:assert/strict";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";

const pairs = `source,target,gold,prediction
the red house,la maison rouge,0-0 1-2 2-1,0-0 1-1 2-2
the cat,le chat,0-0 1-1,0-0 1-1
`;

describe("The alignment view", () => {
  let editor: Editor;
  const waitForText = (text: string) =>
    waitUntil(async () =>
      assert.equal(
        (await editor.getView().locator(".alignment-readout").textContent())?.trim().replace(/\s+/g, " "),
        text,
      ),
    );

  before(async () => {
    editor = await openEditor({ directory: createWorkspace({ "m.csv": pairs }) });
    await editor.analyze("m.csv");
  });
  after(() => editor?.close());

  it("leads from a wrong pair to its word's gold and predicted links", async () => {
    const view = editor.getView();
    await view
      .getByRole("list", { name: "Missed pairs" })
      .getByRole("link", { name: /red.*rouge/ })
      .click();
    await waitForText("red gold rouge (missed) predicted maison (extra)");
    assert.equal(await view.locator(".alignment-forward path").count(), 2);
  });

  it("crosses to the other sentence by keyboard", async () => {
    const view = editor.getView();
    await view.getByRole("toolbar", { name: "Words of the source" }).getByText("red").press("ArrowRight");
    await waitForText("rouge gold red (missed) predicted house (extra)");
    assert.deepEqual(await findAccessibilityViolations(view), []);
  });

  it("steps through the wrong words, and opens the links' line", async () => {
    const view = editor.getView();
    await view.getByRole("button", { name: "Next error" }).press("e");
    await view.getByText("1 of 2 wrong source words").waitFor();
    await view.getByRole("link", { name: "m.csv:2" }).click();
    await waitUntil(async () => assert.deepEqual(await editor.getCursor(), { file: "m.csv", line: 2 }));
    assert.deepEqual(editor.getErrors(), []);
  });
});
