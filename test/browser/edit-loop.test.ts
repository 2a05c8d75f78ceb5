import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";
import { createReviewsWorkspace, experiment, featureCode, featureCodeWithNegation } from "./reviews.ts";

let editor: Editor;
const getButton = (name: string) => editor.getView().getByRole("button", { name, exact: true });
const getDialog = () => editor.page.locator(".monaco-dialog-box");
const getModifiedTime = () => statSync(join(editor.directory, "out/linear.csv")).mtimeMs;
const countTasks = () => editor.evaluate(({ window, tasks }) => window.terminals.length + tasks.taskExecutions.length);

describe("The edit loop", () => {
  const getHeadline = () => editor.getView().getByRole("region", { name: "Headline metrics" });
  const waitForHeadline = (pattern: RegExp) =>
    waitUntil(async () => assert.match(await getHeadline().innerText(), pattern), 40_000);
  const saveFeatures = (source: string) =>
    editor.evaluate(
      async ({ workspace, window, Range, ViewColumn }, [file, code]) => {
        const textEditor = await window.showTextDocument(await workspace.openTextDocument(file), ViewColumn.Two);
        await textEditor.edit((edit) => edit.replace(new Range(0, 0, textEditor.document.lineCount, 0), code));
        await textEditor.document.save();
      },
      [join(editor.directory, "features.mjs"), source],
    );

  before(async () => {
    editor = await openEditor({ directory: createReviewsWorkspace(), width: 1700, height: 950 });
    await editor.open("reviews.offdiag.json");
    await editor.getView().getByRole("tab", { name: "Runs" }).click();
    await editor
      .getView()
      .getByRole("row", { name: /#1.*93\.5/ })
      .waitFor();
  });
  after(() => editor?.close());

  it("runs nothing until the user agrees to the command", async () => {
    const before = getModifiedTime();
    await getButton("Run").click();
    assert.match(await getDialog().innerText(), /node train\.mjs/);
    await getDialog().getByRole("button", { name: "Cancel" }).click();
    await getDialog().waitFor({ state: "detached" });
    assert.equal(await countTasks(), 0);
    assert.equal(getModifiedTime(), before);
  });

  it("marks results that are older than the code", async () => {
    await saveFeatures(`${featureCode}\n`);
    await editor.getView().getByText("These results are older than").waitFor();
  });

  it("runs on save, and says what the edit fixed and broke", async () => {
    await getButton("Run on save").click();
    await getDialog().getByRole("button", { name: "Run" }).click();
    await editor.getView().getByRole("button", { name: "Run on save", pressed: true }).waitFor();
    await saveFeatures(featureCodeWithNegation);
    await waitForHeadline(/accuracy 98\.0\s*▲4\.5.*12 fixed · 3 broken · p = 0\.035/s);
    await editor.page.locator(".statusbar").getByText("accuracy 98.0 ▲4.5 · 12 fixed · 3 broken · p = 0.035").waitFor();
    assert.equal(await editor.getView().getByText("These results are older than").count(), 0);
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);

    await getHeadline().getByRole("link", { name: "3 broken" }).click();
    const exampleOptions = editor.getView().getByRole("listbox", { name: "Examples" }).getByRole("option");
    await waitUntil(async () =>
      assert.deepEqual(
        (await exampleOptions.allInnerTexts()).map((source) => source.includes("not bad")),
        [true, true, true],
      ),
    );
    await editor.getView().getByRole("tab", { name: "Overview" }).click();
    assert.match(
      await editor.getView().getByRole("gridcell", { name: "gold pos, predicted neg" }).innerText(),
      /4\s*\+3/,
    );
  });

  it("stops a run for a newer save", async () => {
    await saveFeatures(`${featureCodeWithNegation}await new Promise((done) => setTimeout(done, 600_000));\n`);
    await getButton("Stop").waitFor();
    await waitUntil(() => assert.match(JSON.stringify(editor.listProcesses()), /train\.mjs/));
    await saveFeatures(featureCodeWithNegation);
    await getButton("Run").waitFor();
    await waitForHeadline(/accuracy 98\.0\s*▲4\.5.*12 fixed · 3 broken/s);
    await waitUntil(() => assert.doesNotMatch(JSON.stringify(editor.listProcesses()), /train\.mjs/));
  });

  it("leaves the last result when a run fails", async () => {
    await saveFeatures("export function features( {");
    await editor.getView().getByText("The run failed with exit status 1.").waitFor();
    await waitForHeadline(/accuracy 98\.0/);
  });

  it("compares with a pinned run", async () => {
    await editor.getView().getByRole("tab", { name: "Runs" }).click();
    await getButton("Pin run 1 as the baseline").click();
    await saveFeatures(featureCode);
    await waitForHeadline(/accuracy 93\.5\s*±0.*0 fixed · 0 broken/s);
  });

  it("asks again when the command has changed", async () => {
    const file = join(editor.directory, "reviews.offdiag.json");
    writeFileSync(file, readFileSync(file, "utf8").replace(experiment.run, "node train.mjs --quick"));
    await waitUntil(async () => assert.equal(await getButton("Run").getAttribute("title"), "node train.mjs --quick"));
    await getButton("Run").click();
    assert.match(await getDialog().innerText(), /--quick/);
    await getDialog().getByRole("button", { name: "Cancel" }).click();
  });
});

describe("An untrusted workspace", () => {
  before(async () => {
    const outside = join(createReviewsWorkspace(), "reviews.tsv");
    const directory = createReviewsWorkspace({
      "outside.offdiag.json": JSON.stringify({ ...experiment, examples: outside }),
    });
    editor = await openEditor({ directory, trusted: false });
  });
  after(() => editor?.close());

  it("is analyzed, but runs nothing", async () => {
    const before = getModifiedTime();
    await editor.open("reviews.offdiag.json");
    await getButton("Run").click();
    await editor.page.locator(".notifications-toasts").getByText("only in a trusted workspace").waitFor();
    assert.equal(await countTasks(), 0);
    assert.equal(getModifiedTime(), before);
  });

  it("reads nothing outside itself", async () => {
    await editor.open("outside.offdiag.json");
    await waitUntil(async () =>
      assert.match(await editor.getView().getByRole("alert").innerText({ timeout: 1000 }), /outside the workspace/),
    );
  });
});
