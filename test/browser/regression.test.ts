import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";

const rows = ["far too high,1,9", "close,2,2.25", "a little low,5,4", "exact,9,9", "far too low,8,1.5"];

describe("The regression view", () => {
  let editor: Editor;
  const getExampleTexts = () =>
    editor.getView().getByRole("listbox", { name: "Examples" }).getByRole("option").allTextContents();
  const waitForExamples = (...texts: string[]) =>
    waitUntil(async () =>
      assert.deepEqual(
        (await getExampleTexts()).map((line) => /^[a-z ]+/.exec(line)?.[0]),
        texts,
      ),
    );
  const getChart = () => editor.getView().getByRole("application", { name: /Predicted against gold/ });

  before(async () => {
    const files = {
      "m.csv": `text,gold,prediction\n${rows.join("\n")}\n`,
      "m.offdiag.json": '{ "examples": "m.csv" }',
    };
    editor = await openEditor({ directory: createWorkspace(files) });
    await editor.open("m.offdiag.json");
  });
  after(() => editor?.close());

  it("lists the largest errors first", async () => {
    await getChart().waitFor();
    await waitForExamples("far too high", "far too low", "a little low", "close", "exact");
    await editor.getView().getByRole("link", { name: "8.000 too high" }).waitFor();
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
  });

  it("lists what a drag covers", async () => {
    const box = await getChart().boundingBox();
    assert.ok(box);
    const { mouse } = editor.page;
    await mouse.move(box.x + 1, box.y + 1);
    await mouse.down();
    await mouse.move(box.x + box.width / 3, box.y + box.height / 3, { steps: 3 });
    await mouse.up();
    await waitForExamples("far too high");
  });

  it("selects from the keyboard", async () => {
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await getChart().press(key);
    await waitForExamples("a little low");
  });

  it("saves the tolerance, and evaluates with it", async () => {
    const input = editor.getView().getByRole("spinbutton", { name: "Tolerance" });
    await input.fill("7");
    await input.press("Enter");
    await editor.getView().getByRole("link", { name: "1 error", exact: true }).waitFor();
    assert.equal(JSON.parse(readFileSync(join(editor.directory, "m.offdiag.json"), "utf8")).tolerance, 7);
  });

  it("zooms in on a selection", async () => {
    await editor.getView().getByRole("link", { name: "Zoom in" }).click();
    await editor.getView().getByText("1 example of 5").waitFor();
    assert.deepEqual(editor.getErrors(), []);
  });
});
