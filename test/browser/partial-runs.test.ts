import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTemporaryDirectory } from "../../scripts/support/paths.ts";
import { type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";

const LABELS = ["billing", "refund", "shipping"];

/** The first `rowCount` of 200 examples with no ids. Every tenth is wrong, from the example `firstError` on. */
function formatResult(firstError: number, rowCount = 200) {
  const lines = Array.from({ length: rowCount }, (_, row) => {
    const isWrong = row >= firstError && row % 10 === 0;
    return `the message of ticket ${row},${LABELS[row % 3]},${LABELS[(row + Number(isWrong)) % 3]}\n`;
  });
  return `text,gold,prediction\n${lines.join("")}`;
}

describe("Run history in the editor", () => {
  let editor: Editor;
  let directoryName = "job";
  const getHeadline = () => editor.getView().getByRole("region", { name: "Headline metrics" });
  const waitForHeadline = (pattern: RegExp) =>
    waitUntil(async () => assert.match(await getHeadline().innerText({ timeout: 2000 }), pattern), 60_000);
  const writeResult = (text: string) => writeFileSync(join(editor.directory, directoryName, "tickets.csv"), text);
  const waitForRuns = async (count: number) => {
    await editor.getView().getByRole("tab", { name: "Runs" }).click();
    const rows = editor.getView().getByRole("table", { name: "Runs", exact: true }).getByRole("row");
    await waitUntil(async () => assert.equal(await rows.count(), count + 1), 60_000);
  };

  before(async () => {
    const directory = createTemporaryDirectory("runs");
    mkdirSync(join(directory, directoryName));
    writeFileSync(join(directory, directoryName, "tickets.csv"), formatResult(50));
    editor = await openEditor({ directory, width: 1366, height: 768, theme: "light" });
    await editor.analyze("job/tickets.csv");
    await waitForRuns(1);
  });
  after(() => editor?.close());

  it("shows a growing file as in progress, and then compares all of it", async () => {
    writeResult(formatResult(0, 20));
    await waitForHeadline(/in progress: 20 of 200.*accuracy 90\.0\s*▼10\.0.*0 fixed · 2 broken/s);
    await editor.page.locator(".statusbar").getByText("in progress: 20 of 200").waitFor();
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
    writeResult(formatResult(0));
    await waitForHeadline(/^accuracy 90\.0\s*▼2\.5.*0 fixed · 5 broken · p = 0\.06/s);
    await waitForRuns(2);
  });

  it("takes a smaller test set for a run when the user marks it as finished", async () => {
    writeResult(formatResult(0, 100));
    await getHeadline().getByText("mark as finished").click();
    await waitForHeadline(/^accuracy 90\.0.*100 removed/s);
    await waitForRuns(3);
    writeResult(formatResult(100));
    await waitForRuns(4);
  });

  it("keeps the runs and the pin when saving a view creates the experiment file", async () => {
    await editor.getView().getByRole("button", { name: "Pin run 1 as the baseline" }).click();
    await waitForHeadline(/5 fixed · 0 broken · p/);
    await editor.getView().getByRole("button", { name: "Saved views" }).click();
    await editor.selectQuickPickItem("Save");
    await editor.page.locator(".quick-input-message").waitFor();
    await editor.page.keyboard.type("Overview");
    await editor.page.keyboard.press("Enter");
    await editor.page.getByRole("tab", { name: /tickets\.offdiag\.json/ }).waitFor();
    await waitForHeadline(/5 fixed · 0 broken · p/);
    await waitForRuns(4);
  });

  for (const [oldPath, newPath] of [
    ["job/tickets.offdiag.json", "job/support.offdiag.json"],
    ["job", "archive"],
  ]) {
    it(`keeps them when ${oldPath} is renamed`, async () => {
      await editor.evaluate(
        async ({ workspace, WorkspaceEdit, Uri }, [from, to]) => {
          const edit = new WorkspaceEdit();
          edit.renameFile(Uri.file(from), Uri.file(to));
          await workspace.applyEdit(edit);
        },
        [oldPath, newPath].map((path) => join(editor.directory, path)),
      );
      [directoryName] = newPath.split("/");
      await editor.open(`${directoryName}/support.offdiag.json`);
      await editor.getView().getByRole("heading", { name: "support" }).waitFor();
      const firstError = directoryName === "job" ? 120 : 140;
      writeResult(formatResult(firstError));
      await waitForHeadline(new RegExp(`${(firstError - 50) / 10} fixed · 0 broken · p`));
      await waitForRuns(directoryName === "job" ? 5 : 6);
    });
  }
});
