import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";

const files = {
  "ragged.csv": "id,gold,prediction\n1,a,a\n2,a,b,<b>extra</b>\n3,b,b\n",
  "western.csv": Buffer.from("text,gold,prediction\ncaf\xe9,th\xe9,caf\xe9\nth\xe9,th\xe9,th\xe9\n", "latin1"),
  "numbered.csv": "gold,prediction\nneg,LABEL_0\npos,LABEL_0\npos,LABEL_1\n",
  "gold.csv": "id,text,gold\n1,same,a\n2,same,b\n3,other,b\n",
  "short.csv": "id,prediction\n1,a\n2,b\n",
  "short.offdiag.json": '{ "examples": "gold.csv", "models": { "short": "short.csv" } }',
  "misspelt.offdiag.json": '{\n  "examples": "gold.csv",\n  "modles": {}\n}\n',
};

describe("An input error in the editor", () => {
  let editor: Editor;
  const waitForElement = (name: string) =>
    waitUntil(() => editor.getView().getByRole("gridcell", { name }).waitFor({ timeout: 1000 }));
  const getDiagnostics = (file: string) =>
    editor.evaluate(
      ({ languages, Uri }, path) =>
        languages
          .getDiagnostics(Uri.file(path))
          .filter(({ source }) => source === "Offdiag")
          .map(({ range, message }) => `${range.start.line + 1}: ${message}`),
      join(editor.directory, file),
    );

  before(async () => {
    editor = await openEditor({ directory: createWorkspace(files) });
  });
  afterEach(() => editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.closeAllEditors")));
  after(async () => {
    await editor?.close();
    for (const [name, content] of Object.entries(files))
      assert.deepEqual(readFileSync(join(editor.directory, name)), Buffer.from(content));
  });

  it("shows the offending line, links to it, and is in Problems", async () => {
    await editor.analyze("ragged.csv");
    await editor.getView().locator("pre").getByText("2,a,b,<b>extra</b>").waitFor();
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
    assert.match((await getDiagnostics("ragged.csv")).join(), /^3: .*ragged\.csv/);
    await editor.getView().getByRole("link", { name: "ragged.csv:3" }).click();
    await waitUntil(async () => assert.deepEqual(await editor.getCursor(), { file: "ragged.csv", line: 3 }));
  });

  it("leads to the role editor and back, whatever the cause", async () => {
    await editor.open("misspelt.offdiag.json");
    await editor.getView().getByRole("button", { name: "Choose columns…" }).click();
    await editor.getView().getByRole("status", { name: "Result" }).getByText("modles").waitFor();
    await editor.getView().getByRole("button", { name: "Cancel" }).click();
    await editor.getView().getByRole("link", { name: "misspelt.offdiag.json:3" }).waitFor();
  });

  it("offers the encodings", async () => {
    await editor.analyze("western.csv");
    await editor.getView().getByRole("button", { name: "Choose the encoding…" }).click();
    await editor.selectQuickPickItem("windows-1252");
    await waitForElement("gold thé, predicted café: 1 example");
  });

  it("asks for the names of numbered labels", async () => {
    await editor.analyze("numbered.csv");
    await editor.getView().getByRole("button", { name: "Name the labels…" }).click();
    await editor.page.locator(".quick-input-box input").fill("neg, pos");
    await editor.page.keyboard.press("Enter");
    await waitForElement("gold pos, predicted neg: 1 example");
  });

  it("reports an error in the experiment file at its line, and completes its keys as text", async () => {
    await editor.open("misspelt.offdiag.json");
    await editor.getView().getByRole("link", { name: "misspelt.offdiag.json:3" }).click();
    await waitUntil(async () => assert.deepEqual(await editor.getCursor(), { file: "misspelt.offdiag.json", line: 3 }));
    assert.match((await getDiagnostics("misspelt.offdiag.json")).join(), /^3: .*modles/);
    await waitUntil(async () => {
      const completions = await editor.evaluate(async ({ commands, window, Position }) => {
        const uri = window.activeTextEditor?.document.uri;
        const { items }: any = await commands.executeCommand(
          "vscode.executeCompletionItemProvider",
          uri,
          new Position(2, 3),
        );
        return items.map(({ label }: any) => label).join();
      });
      assert.match(completions, /encodings/);
    });
  });

  it("shows the experiment's warnings in the view and in Problems", async () => {
    await editor.open("short.offdiag.json");
    await editor.getView().getByRole("link", { name: "1 more", exact: true }).click();
    assert.equal(await editor.getView().locator(".banner.warning p").count(), 2);
    assert.equal([...(await getDiagnostics("gold.csv")), ...(await getDiagnostics("short.csv"))].length, 2);
  });
});
