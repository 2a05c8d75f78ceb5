import { takeScreenshots } from "../support/screenshots.ts";

/** Signal, interference and noise, with thresholds set for total F1. */
export async function captureThresholds(): Promise<void> {
  await takeScreenshots({ example: "documents", width: 1500, height: 880, scale: 2 }, async (editor, save) => {
    await editor.open("documents.offdiag.json");
    const view = editor.getView();
    await view.getByRole("tab", { name: "Thresholds" }).click();
    await view.getByRole("button", { name: "Apply" }).click();
    await view.getByText("cross-validated").waitFor();
    await view.getByRole("slider", { name: "Threshold of Jefferson" }).focus();
    await save("thresholds");
  });
}
