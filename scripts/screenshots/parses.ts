import { cpSync } from "node:fs";
import { createWorkspace } from "../../test/editor/index.ts";
import { prepareExample } from "../support/examples.ts";
import { takeScreenshots } from "../support/screenshots.ts";

export async function captureParses(): Promise<void> {
  const directory = createWorkspace({});
  for (const name of ["constituency", "dependency"]) cpSync(prepareExample(name), directory, { recursive: true });
  await takeScreenshots({ directory, width: 1500, height: 1000 }, async (editor, save) => {
    await editor.open("constituency.offdiag.json");
    await editor
      .getView()
      .getByRole("link", { name: /^label VP: \d+ crossing/ })
      .click();
    await editor.getView().getByRole("region", { name: "Subtrees" }).waitFor();
    await save("constituency");
    await editor.runCommand("View: Close All Editors");
    await editor.open("dependency.offdiag.json");
    await editor.getView().getByRole("button", { name: "Next error" }).waitFor();
    await save("dependency");
  });
}
