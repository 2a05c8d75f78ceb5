import { takeScreenshots } from "../support/screenshots.ts";

/** From a cell of the matrix to the line of feature code. */
export async function captureOverview(): Promise<void> {
  await takeScreenshots({ example: "wordnet", width: 1400, height: 860, scale: 2 }, async (editor, save) => {
    await editor.open("wordnet.offdiag.json");
    const view = editor.getView();
    await view.getByRole("gridcell", { name: "gold plant, predicted animal:" }).click();
    await view
      .getByRole("listbox", { name: "Examples" })
      .getByRole("option", { name: /plant.*animal/ })
      .first()
      .click();
    const link = view.getByRole("link", { name: /^features\.mjs:\d+/ }).first();
    await link.waitFor();
    await save("overview");

    await editor.resize(1800, 860);
    await link.click();
    await editor.getCursor();
    await editor.evaluate(({ commands }) =>
      commands.executeCommand("vscode.setEditorLayout", { orientation: 0, groups: [{ size: 0.66 }, { size: 0.34 }] }),
    );
    await save("feature-code");
  });
}
