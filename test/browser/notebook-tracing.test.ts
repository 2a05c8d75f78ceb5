import assert from "node:assert/strict";
import { createWorkspace, type Editor, openEditor, waitUntil } from "../editor/index.ts";
import { createBlameFiles } from "../unit/blame/experiment.ts";
import { createNotebook } from "../unit/sources/notebook-json.ts";

const FILLER_CELL_COUNT = 20;

describe("Features that are traced into a notebook", () => {
  let editor: Editor;
  const executeCommand = (command: string) =>
    editor.evaluate(({ commands }, id) => commands.executeCommand(id), command);
  const getLens = (text: string) => editor.page.locator(".codelens-decoration a", { hasText: text });
  const getLinesTable = () => editor.getView().getByRole("table", { name: "Lines" });
  const isNotebookDirty = () => editor.evaluate(({ workspace }) => workspace.notebookDocuments[0].isDirty);
  const getCursor = () =>
    editor.evaluate(({ window }) => [
      window.activeNotebookEditor?.selection.start,
      window.activeTextEditor?.document.lineAt(window.activeTextEditor.selection.active.line).text,
    ]);
  const getDiagnostics = () =>
    editor.evaluate(({ languages }) =>
      languages
        .getDiagnostics()
        .flatMap(([uri, diagnostics]) =>
          diagnostics
            .filter(({ source }) => source === "Offdiag")
            .map(({ code, range }) => [code, uri.scheme, range.start.line + 1]),
        ),
    );

  before(async () => {
    const rows = Array.from({ length: 60 }, (_, row) => ({
      gold: row % 2 ? "a" : "b",
      prediction: "a",
      features: { [`word=w${row % 3}`]: 1, ...(row < 7 && { has_digit: 1 }), is_text: 1 },
    }));
    const notebook = createNotebook([
      { cell_type: "markdown", source: "# Features" },
      'feats["word=" + word] = 1',
      ...Array(FILLER_CELL_COUNT).fill("import json\nimport re"),
      '%%time\nfeats["is_text"] = 1\nfeats["has_digit"] = 1',
    ]);
    const files = createBlameFiles("", rows);
    editor = await openEditor({
      directory: createWorkspace({
        ...files,
        "run.offdiag.json": JSON.stringify(files["run.offdiag.json"]),
        "features.jsonl": files["features.jsonl"].map((record) => JSON.stringify(record)).join("\n"),
        "train.ipynb": notebook,
      }),
    });
  });
  after(() => editor?.close());

  it("shows lenses and Problems in the cells, with no analysis open", async () => {
    await editor.open("train.ipynb");
    await getLens("fires on 60").first().waitFor();
    await waitUntil(async () => assert.deepEqual(await getDiagnostics(), [["constant", "vscode-notebook-cell", 2]]));
  });

  it("opens the cell at the line from a link, when the notebook is closed", async () => {
    await getLens("fires on 60").first().click();
    await getLinesTable().waitFor();
    await editor.evaluate(({ window }) => window.tabGroups.close(window.tabGroups.all[0].tabs));
    await getLinesTable().getByText("train.ipynb:cell 23:3").click();
    await waitUntil(async () => assert.deepEqual(await getCursor(), [22, 'feats["has_digit"] = 1']));
    await getLens("fires on 7").waitFor();
  });

  it("shows a hover in a cell", async () => {
    await executeCommand("editor.action.showHover");
    await editor.page.locator(".monaco-hover:visible").getByText("fires on 7").waitFor();
  });

  it("follows a cell that is moved and not saved", async () => {
    await executeCommand("notebook.cell.moveUp");
    await getLinesTable().getByText("train.ipynb:cell 2:1").click();
    await waitUntil(async () => assert.deepEqual(await getCursor(), [1, 'feats["word=" + word] = 1']));
    await getLinesTable().getByText("train.ipynb:cell 22:3").click();
    await waitUntil(async () => assert.deepEqual(await getCursor(), [21, 'feats["has_digit"] = 1']));
    assert.equal(await isNotebookDirty(), true);
    await executeCommand("workbench.action.files.revert");
    await waitUntil(async () => assert.equal(await isNotebookDirty(), false));
    await getLinesTable().getByText("train.ipynb:cell 23:3").waitFor();
  });

  it("shows no lens on the notebook's JSON text", async () => {
    const lensCount = await editor.evaluate(async ({ workspace, commands, Uri }, file) => {
      const { uri } = await workspace.openTextDocument(Uri.file(file));
      const lenses = await commands.executeCommand<any[]>("vscode.executeCodeLensProvider", uri);
      return lenses.filter(({ command }) => command?.title.includes("fires on")).length;
    }, `${editor.directory}/train.ipynb`);
    assert.equal(lensCount, 0);
  });
});
