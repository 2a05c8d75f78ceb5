import { takeScreenshots } from "../support/screenshots.ts";

/** The Insights tab, part of the way through a review. */
export async function captureInsights(): Promise<void> {
  await takeScreenshots({ example: "wordnet", width: 1400, height: 900, scale: 1.5 }, async (editor, save) => {
    await editor.open("wordnet.offdiag.json");
    const view = editor.getView();
    await view.getByRole("tab", { name: "Insights" }).click();
    await view.getByRole("table", { name: "Weak slices" }).getByRole("link").first().click();
    await view.getByRole("listbox", { name: "Likely mislabelled" }).getByRole("option").first().click();
    await editor.page.keyboard.type("aktambiguous\n");
    await view.getByRole("table", { name: "Tags" }).waitFor();
    await save("insights");
  });
}
