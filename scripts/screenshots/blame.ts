import { takeScreenshots } from "../support/screenshots.ts";

/** Lenses and a hover in feature code, beside the Features tab. */
export async function captureBlame(): Promise<void> {
  await takeScreenshots({ example: "wordnet", width: 1600, height: 860, scale: 1.5 }, async (editor, save) => {
    await editor.open("features.mjs");
    await editor.page.locator(".codelens-decoration a", { hasText: "the base rate" }).last().click();
    await editor.getView().getByRole("table", { name: "Lines" }).waitFor();
    await editor.page.mouse.move(0, 0);
    await editor.evaluate(async ({ commands, window, Selection }) => {
      await commands.executeCommand("vscode.setEditorLayout", {
        orientation: 0,
        groups: [{ size: 0.56 }, { size: 0.44 }],
      });
      const { document } = window.visibleTextEditors[0];
      const start = document.positionAt(document.getText().indexOf("if (text.startsWith"));
      await window.showTextDocument(document, { viewColumn: 1, selection: new Selection(start, start) });
      await commands.executeCommand("editor.action.showHover");
    });
    await editor.page.locator(".monaco-hover:visible", { hasText: "by gold" }).waitFor();
    await save("blame");
  });
}
