import assert from "node:assert/strict";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";

const examples = [
  { text: "Rain stops the final", gold: ["sport", "weather"], scores: { sport: 0.9, weather: 0.3, travel: 0.6 } },
  { text: "A late goal", gold: ["sport"], scores: { sport: 0.8, weather: 0.1, travel: 0.1 } },
  { text: "Fog closes the port", gold: ["travel", "weather"], scores: { sport: 0.1, weather: 0.4, travel: 0.7 } },
];

describe("The multilabel view", () => {
  let editor: Editor;
  const getExampleOptions = () => editor.getView().getByRole("listbox", { name: "Examples" }).getByRole("option");

  before(async () => {
    editor = await openEditor({
      directory: createWorkspace({ "m.jsonl": examples.map((each) => JSON.stringify(each)).join("\n") }),
    });
    await editor.analyze("m.jsonl");
  });
  after(() => editor?.close());

  it("leads from a label's count to its examples", async () => {
    await editor.getView().getByRole("link", { name: "weather: 2 missed" }).click();
    await waitUntil(async () => assert.equal(await getExampleOptions().count(), 2));
  });

  it("leads from a pair of labels to a document with its kept, missed and extra labels", async () => {
    const view = editor.getView();
    await view.getByRole("gridcell", { name: "missed weather, extra travel: 1 example" }).click();
    await waitUntil(async () => assert.equal(await getExampleOptions().count(), 1));
    await waitUntil(async () => {
      const parts = await view.getByLabel("Labels of this example").locator("dt, dd").allTextContents();
      assert.deepEqual(parts, ["missed", "weather", "extra", "travel", "kept", "sport"]);
    });
    assert.deepEqual(await findAccessibilityViolations(view), []);
    assert.deepEqual(editor.getErrors(), []);
  });
});
