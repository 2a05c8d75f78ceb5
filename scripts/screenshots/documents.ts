import { takeScreenshots } from "../support/screenshots.ts";

/** A document weighed word by word beside one word's page, and a clustering. */
export async function captureDocuments(): Promise<void> {
  await takeScreenshots({ example: "documents", width: 1400, height: 960, scale: 2 }, async (editor, save) => {
    await editor.open("documents.offdiag.json");
    const view = editor.getView();
    await view.getByRole("gridcell", { name: "gold Madison, predicted Jefferson:" }).click();
    await view
      .locator(".marked-text .word", { hasText: /^(states|congress|government|public)$/i })
      .first()
      .click();
    await view.getByRole("table", { name: "By gold label" }).waitFor();
    await save("documents");

    await editor.runCommand("View: Close Editor");
    await editor.open("clusters.offdiag.json");
    await view
      .getByRole("gridcell", { name: /gold Obama: [1-9]\d* examples/ })
      .first()
      .click();
    await save("clusters");
  });
}
