import { takeScreenshots } from "../support/screenshots.ts";

export async function captureCoreference(): Promise<void> {
  await takeScreenshots({ example: "coreference", width: 1400, height: 860 }, async (editor, save) => {
    await editor.open("stories.offdiag.json");
    const view = editor.getView();
    await view
      .getByRole("row", { name: /divided entity/ })
      .getByRole("link")
      .first()
      .click();
    await view.getByRole("list", { name: "Instances" }).getByRole("link").first().click();
    await view.locator(".coreference-text [aria-current]").waitFor();
    await save("coreference");
    await view.getByRole("group", { name: "Text" }).press("Escape");
    await view.getByRole("tab", { name: "Documents" }).click();
    await view.getByRole("combobox", { name: "Second system" }).click();
    await view.getByRole("option", { name: "Beside strings" }).click();
    await view.locator('[data-system="strings"]').first().waitFor();
    await save("coreference-systems");
  });
}
