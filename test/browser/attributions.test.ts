import assert from "node:assert/strict";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor } from "../editor/index.ts";

/** The model predicts "ill" for a size of 3 or more, and is wrong only for the size 1. */
function createTabularFiles() {
  const sizes = [0, 1, 2, 3, 4, 5];
  const createCsv = (header: string, createRow: (size: number) => string) =>
    `id,${header}\n${sizes.map((size) => `e${size},${createRow(size)}\n`).join("")}`;
  const model = { predictions: "test.csv", features: "x.csv", contributions: "shap.csv", method: "shap" };
  return {
    "e.offdiag.json": JSON.stringify({ examples: "test.csv", models: { m: model } }),
    "test.csv": createCsv(
      "text,label,prediction,prob_ill",
      (size) =>
        `visit ${size},${size >= 3 || size === 1 ? "ill" : "well"},${size >= 3 ? "ill" : "well"},${(size + 1) / 7}`,
    ),
    "x.csv": createCsv("size,color", (size) => `${size},red`),
    "shap.csv": createCsv("size,color", (size) => `${size - 3},0.5`),
  };
}

describe("A tabular model with SHAP values", () => {
  let editor: Editor;
  before(async () => {
    editor = await openEditor({ directory: createWorkspace(createTabularFiles()) });
    await editor.open("e.offdiag.json");
  });
  after(() => editor?.close());

  it("links a bin of a feature's values to its examples, and explains one with a waterfall", async () => {
    const view = editor.getView();
    await view.getByRole("tab", { name: "Features" }).click();
    await view.locator('tr:has(code:text-is("size"))').getByRole("button", { name: "Error rate by value" }).click();
    const bins = view.getByRole("table", { name: "Error rate by size" });
    await bins.getByRole("link", { name: "0", exact: true }).press("ArrowDown");
    assert.match(await bins.locator("tr:focus-within").innerText(), /^1\s+1\s+1\s+100\.0%/);
    await bins.getByRole("link", { name: "1", exact: true }).click();
    await view.getByText("visit 1").filter({ visible: true }).first().click();

    await view.getByText("by SHAP").waitFor();
    const waterfall = view.getByRole("table", { name: "Features", exact: true });
    assert.match(await waterfall.innerText(), /size = 1\s+\+2\.000\s+color=red\s+−0\.500\s+sum\s+\+1\.500/);
    const extents = await waterfall
      .locator(".bar")
      .evaluateAll((bars) => bars.map(({ style }: any) => [style.marginLeft, style.width]));
    assert.deepEqual(extents, [
      ["0%", "100%"],
      ["75%", "25%"],
      ["0%", "75%"],
    ]);
    assert.deepEqual(await findAccessibilityViolations(view), []);
  });
});
