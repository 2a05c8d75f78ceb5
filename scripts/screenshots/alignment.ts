import { takeScreenshots } from "../support/screenshots.ts";

export async function captureAlignment(): Promise<void> {
  await takeScreenshots({ example: "alignment", width: 1400, height: 900 }, async (editor, save) => {
    await editor.open("alignment.offdiag.json");
    await editor.getView().locator(".alignment-figure").waitFor();
    await save("alignment");
  });
}
