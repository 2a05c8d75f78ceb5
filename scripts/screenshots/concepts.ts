import { takeScreenshots } from "../support/screenshots.ts";

export async function captureConcepts(): Promise<void> {
  await takeScreenshots({ example: "concepts", width: 1440, height: 900 }, async (editor, save) => {
    const view = editor.getView();
    await editor.open("concepts.offdiag.json");
    await view.getByRole("link", { name: /^sibling/ }).click();
    await view.getByRole("listbox", { name: "Examples" }).getByRole("option").nth(2).click();
    await view.getByText(/ leads /).waitFor();
    await save("concepts");
    await editor.setTheme("light");
    await view.getByRole("button", { name: "Give the examples all the room" }).click();
    await view
      .getByRole("link", { name: /^Path from/ })
      .first()
      .click();
    await save("concepts-path");
  });
}
