import { createWorkspace } from "../../test/editor/index.ts";
import { prepareExample } from "../support/examples.ts";
import { takeScreenshots } from "../support/screenshots.ts";

export async function captureSpans(): Promise<void> {
  const directory = createWorkspace(prepareExample("entities"));
  await takeScreenshots({ directory, width: 1400, height: 860 }, async (editor, save) => {
    await editor.open("entities.offdiag.json");
    const view = editor.getView();
    await view.getByRole("gridcell", { name: /gold ORG, predicted \(boundary\)/ }).click();
    await view.getByRole("option", { name: /Nelson Mandela/, selected: true }).waitFor();
    await view.getByRole("table", { name: "Errors in this sentence" }).waitFor();
    await save("spans");
    await view.getByRole("button", { name: "National" }).click();
    await editor.page.locator(".codelens-decoration a").first().waitFor();
    await save("spans-features");
  });
}
