import { takeScreenshots } from "../support/screenshots.ts";

/** The stacked graph, and then one layer expanded. */
export async function captureTopics(): Promise<void> {
  await takeScreenshots(
    { example: "speeches", width: 1700, height: 1000, scale: 1.5, theme: "light" },
    async (editor, save) => {
      await editor.open("speeches.offdiag.json");
      const view = editor.getView();
      const soviet = view.locator(".topics-stream").getByRole("link", { name: /^soviet:/ });
      await view.getByRole("radio", { name: "Share" }).click({ timeout: 60_000 });
      await soviet.last().click();
      await save("topics");

      const layer = await view.locator(".topics-layer", { hasText: "soviet" }).first().getAttribute("data-layer");

      await view.getByRole("radio", { name: "Amount" }).click();
      await view.getByRole("button", { name: layer ?? "", exact: true }).click();
      await view.getByRole("checkbox", { name: "Phrases" }).click();
      const fieldDropdown = view.getByRole("combobox", { name: "Another field's keywords" });
      await fieldDropdown.click();
      await fieldDropdown.getByRole("option", { name: "Keywords of president" }).click();
      await view
        .locator(".topics-stream")
        .getByRole("link", { name: /^free world:/ })
        .first()
        .click();
      await save("topics-expanded");
    },
  );
}
