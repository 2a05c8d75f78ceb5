import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";

const experiment = `{
  // Tuned on the spring sample.
  "examples": "pets.csv",
  "noise": ["static"],
  "models": {
    "net": {
      "predictions": "pets.csv",
      "thresholds": {
        // Cats are rarely wrong.
        "cat": 0.1,
        "dog": 0.35 // Agreed with the vet.
      }
    }
  }
}
`;

const manyLabels = Array.from({ length: 1000 }, (_, index) => `a rather long name for label ${index}`);
const files = {
  "pets.offdiag.json": experiment,
  "pets.csv": `id,text,gold,score_cat,score_dog
1,purrs,cat,0.9,0.1
2,naps,cat,0.7,0.2
3,climbs,cat,0.5,0.2
4,yowls,dog,0.4,0.3
5,barks,dog,0.1,0.8
6,fetches,dog,0.2,0.6
7,howls,wolf,0.1,0.5
8,prowls,wolf,0.3,0.2
9,crackles,static,0.2,0.1
`,
  "spam.csv": "gold,prob_spam\nham,0.1\nham,0.3\nham,0.6\nspam,0.4\nspam,0.8\nspam,0.9\n",
  "many.offdiag.json": JSON.stringify({ examples: "many.csv" }),
  "many.csv": ["gold,prediction,score", ...manyLabels.flatMap((label) => Array(3).fill(`${label},${label},0.5`))].join(
    "\n",
  ),
};

describe("The Thresholds tab", () => {
  let editor: Editor;
  const waitForCell = (name: string) => editor.getView().getByRole("gridcell", { name, exact: true }).waitFor();
  const getSlider = (label: string) =>
    editor.getView().getByRole("slider", { name: `Threshold of ${label}`, exact: true });
  const getThresholdInput = (label: string) =>
    editor.getView().getByRole("textbox", { name: `Threshold of ${label},` });
  const clickButton = (name: string) => editor.getView().getByRole("button", { name, exact: true }).click();
  const waitForValue = (label: string, text: string) =>
    waitUntil(async () => assert.equal(await getThresholdInput(label).inputValue(), text));
  const countExamples = () => editor.getView().getByRole("listbox", { name: "Examples" }).getByRole("option").count();
  const openTab = () => editor.getView().getByRole("tab", { name: "Thresholds" }).click();
  const readText = (file: string) => readFileSync(join(editor.directory, file), "utf8");
  const runCommand = (command: string) => editor.evaluate(({ commands }, id) => commands.executeCommand(id), command);

  before(async () => {
    editor = await openEditor({ directory: createWorkspace(files), width: 1500, height: 900 });
    await runCommand("workbench.action.closeSidebar");
    await editor.open("pets.offdiag.json");
    await openTab();
  });
  after(() => editor?.close());

  it("moves the matrix and the metrics during a drag, and the list on release", async () => {
    const view = editor.getView();
    await view.getByRole("region", { name: "cat", exact: true }).getByRole("link", { name: "3 wrong" }).click();
    await waitUntil(async () => assert.equal(await countExamples(), 3));

    await getSlider("cat").hover();
    await editor.page.mouse.down();
    const plot = await getSlider("cat").locator("..").boundingBox();
    assert.ok(plot);
    await editor.page.mouse.move(plot.x, plot.y, { steps: 4 });
    await waitForCell("gold static, predicted (rejected): 1 example");
    await waitForCell("gold cat, predicted cat: 3 examples");
    await view.getByRole("link", { name: "rejection accuracy 66.7" }).waitFor();
    await view.getByRole("region", { name: "Headline metrics" }).getByText("2 errors").waitFor();
    assert.equal(await countExamples(), 3);

    await editor.page.mouse.up();
    await waitUntil(async () => assert.equal(await countExamples(), 0));
    await view.getByRole("button", { name: "Back" }).click();
    await waitForValue("cat", "0.1");
  });

  it("takes the arrow keys and a typed value, and resets", async () => {
    await getSlider("dog").press("ArrowUp");
    await waitForCell("gold wolf, predicted (rejected): 1 example");
    await getThresholdInput("cat").fill("0,8");
    await waitForCell("gold cat, predicted (rejected): 2 examples");
    await getThresholdInput("cat").press("Enter");
    await getThresholdInput("cat").fill("much");
    await getThresholdInput("cat").blur();
    await waitForValue("cat", "0.8");
    await clickButton("Reset");
    await waitForValue("cat", "0.1");
    await waitForValue("dog", "0.35");
  });

  it("sets all thresholds for a goal, and reports the held-out metrics", async () => {
    await clickButton("Apply");
    await editor
      .getView()
      .getByText(/total F1 66\.7 before any threshold, 90\.9 tuned here, [\d.]+ cross-validated/)
      .waitFor();
    for (const chart of ["Scores", "PR", "ROC"]) {
      await editor.getView().getByRole("radio", { name: chart, exact: true }).click();
      assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
    }
  });

  it("saves as an edit that keeps the comments and can be undone", async () => {
    const [cat, dog] = [await getThresholdInput("cat").inputValue(), await getThresholdInput("dog").inputValue()];
    await clickButton("Save");
    await waitUntil(() =>
      assert.equal(readText("pets.offdiag.json"), experiment.replace("0.1", cat).replace("0.35", dog)),
    );
    await clickButton("Undo save");
    await waitUntil(() => assert.equal(readText("pets.offdiag.json"), experiment));
    await waitForValue("cat", cat);
    await editor.getView().locator("vscode-button:not([disabled])", { hasText: "Reset" }).waitFor();
    await clickButton("Save");
    await editor.getView().getByRole("button", { name: "Undo save" }).waitFor();

    await editor.evaluate(
      async ({ window, Uri, ViewColumn }, file) => {
        await window.showTextDocument(Uri.file(file), { viewColumn: ViewColumn.Beside });
      },
      join(editor.directory, "pets.offdiag.json"),
    );
    await runCommand("undo");
    await runCommand("workbench.action.files.save");
    await waitUntil(() => assert.equal(readText("pets.offdiag.json"), experiment));
    await waitForValue("cat", "0.1");
    await runCommand("workbench.action.closeActiveEditor");
  });

  it("keeps the comments around a threshold that is taken away", async () => {
    await getThresholdInput("cat").fill("");
    await getThresholdInput("cat").press("Enter");
    await clickButton("Save");
    await waitUntil(() => assert.equal(readText("pets.offdiag.json"), experiment.replace(/ *"cat": 0.1,\n/, "")));
    await runCommand("workbench.action.closeAllEditors");
  });

  it("moves a binary model's boundary, and saves it in a new experiment file", async () => {
    await editor.analyze("spam.csv");
    await openTab();
    await editor.getView().getByRole("radio", { name: "Reliability" }).click();
    await getSlider("spam").press("ArrowLeft");
    await waitForCell("gold spam, predicted spam: 3 examples");
    assert.equal(await editor.getView().getByRole("columnheader", { name: "(rejected)" }).count(), 0);
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
    const threshold = Number(await getThresholdInput("spam").inputValue());
    await clickButton("Save");
    await waitUntil(() =>
      assert.deepEqual(JSON.parse(readText("spam.offdiag.json")).models.spam.thresholds, { spam: threshold }),
    );
    await editor.getView().locator("vscode-button[disabled]", { hasText: "Save" }).waitFor();
    await runCommand("workbench.action.closeAllEditors");
  });

  it("draws only the visible charts of a thousand, and scrolls to a label's row", async () => {
    await editor.open("many.offdiag.json");
    await openTab();
    await getSlider(manyLabels[0]).waitFor();
    assert.ok((await editor.getView().locator("canvas").count()) < 20);
    await editor.getView().getByRole("searchbox", { name: "Find a label" }).fill("label 987");
    await getSlider(manyLabels[987]).press("End");
    await waitForCell(`gold ${manyLabels[987]}, predicted (rejected): 3 examples`);
    assert.deepEqual(editor.getErrors(), []);
  });
});
