import { takeScreenshots } from "../support/screenshots.ts";

/** The examples table with a tree open, and the Compare tab. */
export async function captureComparison(): Promise<void> {
  await takeScreenshots({ example: "relations", width: 1600, height: 860, scale: 2 }, async (editor, save) => {
    await editor.open("relations.offdiag.json");
    const view = editor.getView();
    await view.getByRole("tab", { name: "Examples" }).click();
    await view.getByRole("gridcell", { name: "(S (NP (DT The) (E1 joiner))" }).dispatchEvent("click");
    await view.getByRole("img", { name: "Tree-PARSE of 4" }).waitFor();
    await save("examples-table");

    await view.getByRole("tab", { name: "Compare" }).click();
    await view.getByRole("link", { name: "shape · combined" }).click();
    await view.getByRole("link", { name: /^only combined/ }).click();
    await view.getByRole("button", { name: /^Feat-WORDS/ }).click();
    await view.getByRole("table", { name: "Feat-WORDS" }).getByRole("link").first().waitFor();
    await save("compare");
  });
}
