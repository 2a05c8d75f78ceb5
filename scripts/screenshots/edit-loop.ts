import { readFileSync } from "node:fs";
import { join } from "node:path";
import { takeScreenshots } from "../support/screenshots.ts";

/** The example after the edit that its README suggests: what was fixed, why, and the lines behind it. */
export async function captureEditLoop(): Promise<void> {
  await takeScreenshots({ example: "wordnet", width: 1800, height: 900, scale: 1.5 }, async (editor, save) => {
    await editor.open("wordnet.offdiag.json");
    const view = editor.getView();
    await view.getByRole("tab", { name: "Runs" }).click();
    await view.getByRole("row", { name: /#1/ }).waitFor();
    await view.getByRole("tab", { name: "Overview" }).click();
    await view.getByRole("button", { name: "Run on save" }).click();
    await editor.page.locator(".monaco-dialog-box").getByRole("button", { name: "Run" }).click();
    await view.getByRole("button", { name: "Run on save", pressed: true }).waitFor();

    const [, suggestion] = readFileSync(join(editor.directory, "README.md"), "utf8").split(/```(?:js)?\n/);
    await editor.evaluate(
      async ({ commands, window, workspace, Range, ViewColumn }, [file, lines]) => {
        const textEditor = await window.showTextDocument(await workspace.openTextDocument(file), ViewColumn.Two);
        await commands.executeCommand("vscode.setEditorLayout", {
          orientation: 0,
          groups: [{ size: 0.64 }, { size: 0.36 }],
        });
        const end = textEditor.document.positionAt(textEditor.document.getText().lastIndexOf("  return features;"));
        await textEditor.edit((edit) => edit.insert(end, `${lines}\n\n`));
        await textEditor.document.save();
        textEditor.revealRange(new Range(end, end));
      },
      [join(editor.directory, "features.mjs"), suggestion.replace(/^ /gm, "").trimEnd()],
    );
    await view.getByRole("link", { name: /\d+ fixed/ }).waitFor({ timeout: 90_000 });
    await view.getByRole("gridcell", { name: "gold plant, predicted animal:" }).click();
    await editor.page.locator(".statusbar").getByText("fixed").waitFor();
    await editor.page.locator(".codelens-decoration", { hasText: "fires on 3,000" }).first().waitFor();
    await save("edit-loop");
  });
}
