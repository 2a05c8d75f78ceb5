import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";
import { createReviewsWorkspace, featureCodeWithNegation, trainModel } from "./reviews.ts";

describe("From a predictions file to a line of feature code", () => {
  let editor: Editor;
  const getCell = (name: string | RegExp) => editor.getView().getByRole("gridcell", { name });
  const getButton = (name: string) => editor.getView().getByRole("button", { name, exact: true });
  const getList = () => editor.getView().getByRole("listbox", { name: "Examples" });
  const document = () => editor.getView().getByRole("region", { name: "Document" });
  const readText = (file: string) => readFileSync(join(editor.directory, file), "utf8");
  const closeAll = () => editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.closeAllEditors"));
  const waitForCursor = (file: string, line: number) =>
    waitUntil(async () => assert.deepEqual(await editor.getCursor(), { file, line }));

  before(async () => {
    const directory = createReviewsWorkspace({
      "pets.csv": "text,label,prediction,second\npurrs,cat,cat,dog\nbarks,dog,cat,dog\n",
    });
    // No experiment file names these copies.
    for (const file of ["reviews.tsv", "out/linear.csv"]) {
      cpSync(join(directory, file), join(directory, "first", file));
      cpSync(join(directory, file), join(directory, "second", file));
    }
    editor = await openEditor({ directory, width: 1500, height: 950 });
  });
  after(() => editor?.close());

  it("opens a data file with no set-up, and writes an experiment file when a column is changed", async () => {
    await editor.analyze("pets.csv");
    await getCell("gold dog, predicted cat: 1 example").waitFor();
    await editor
      .getView()
      .getByRole("button", { name: /^Columns/ })
      .click();
    await editor.getView().getByRole("combobox", { name: "Role of second" }).selectOption("prediction");
    await editor.getView().getByRole("status", { name: "Result" }).getByText("accuracy").waitFor();
    await getButton("Save").click();
    await waitUntil(() => assert.equal(JSON.parse(readText("pets.offdiag.json")).columns.prediction, "second"));
    await waitUntil(() => getCell("gold cat, predicted dog: 1 example").waitFor({ timeout: 1000 }));
    await closeAll();
  });

  it("asks for the examples file where there is no gold", async () => {
    await editor.analyze("first/out/linear.csv");
    await getButton("Choose the examples file…").click();
    await editor.selectQuickPickItem("..");
    await editor.selectQuickPickItem("reviews.tsv");
    await waitUntil(() => getCell("gold neg, predicted pos: 12 examples").waitFor({ timeout: 1000 }));
    await closeAll();
  });

  it("takes the other selected files for models", async () => {
    await editor.evaluate(
      ({ commands, Uri }, files) => commands.executeCommand("offdiag.analyze", Uri.file(files[0]), files.map(Uri.file)),
      ["second/reviews.tsv", "second/out/linear.csv"].map((file) => join(editor.directory, file)),
    );
    await getCell("gold neg, predicted pos: 12 examples").waitFor();
    await closeAll();
  });

  it("shows the metrics and the matrix, as counts or fractions", async () => {
    await editor.open("reviews.offdiag.json");
    await editor.getView().getByRole("region", { name: "Headline metrics" }).getByText("93.5").waitFor();
    const errors = getCell("gold neg, predicted pos: 12 examples");
    assert.equal(await errors.innerText(), "12");
    await editor.getView().getByRole("radio", { name: "Row %" }).click();
    await waitUntil(async () => assert.equal(await errors.innerText(), "13"));
    await editor.getView().getByRole("radio", { name: "Counts" }).click();
  });

  it("lists a cell's examples from the keyboard, most confident error first, with markup left as text", async () => {
    await editor.getView().getByRole("grid", { name: "Confusion matrix" }).press("ArrowRight");
    await editor.page.keyboard.press("Enter");
    await waitUntil(async () =>
      assert.equal(await getList().getByRole("option").first().getAttribute("aria-setsize"), "12"),
    );
    await getList().getByRole("option").first().click();
    await document().getByText("not good! <img src=x onerror=alert(1)>").waitFor();
    assert.equal(await editor.getView().locator("img").count(), 0);
    assert.match(
      await document().getByRole("list", { name: "Scores" }).innerText(),
      /pos predicted\s+0\.940\s+neg gold\s+0\.060/,
    );
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
  });

  it("goes back and forward", async () => {
    await getCell("gold pos, predicted neg: 1 example").click();
    await document().getByText("so bad that I loved it").waitFor();
    await getButton("Back").click();
    await document().getByText("r195").waitFor();
    await getButton("Forward").click();
    await document().getByText("r199").waitFor();
    await getButton("Back").click();
  });

  it("opens the example's own line", async () => {
    await document().getByText("r195").waitFor();
    await getButton("Open in data file").click();
    await waitForCursor("reviews.tsv", 197);
  });

  it("signs the features, and leads from a word to its line, also after the code has moved", async () => {
    assert.match(
      await document()
        .getByRole("row", { name: /^word=good/ })
        .innerText(),
      /\+\d.*features\.mjs:4/s,
    );
    await document().locator(".document-text").getByText("good", { exact: true }).click();
    await waitForCursor("features.mjs", 4);
    await editor.evaluate(({ window, Position }) =>
      window.activeTextEditor?.edit((edit) => edit.insert(new Position(0, 0), "\n\n")),
    );
    await document().getByRole("link", { name: "features.mjs:6" }).first().waitFor();
    await editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.revertAndCloseActiveEditor"));
    await document().getByRole("link", { name: "features.mjs:4" }).first().waitFor();
  });

  it("follows a re-run, keeping the filter, the open example and the scroll", async () => {
    const filter = editor.getView().getByLabel("Filter", { exact: true });
    await getButton("List all examples").click();
    await filter.fill("gold = neg");
    await filter.press("Enter");
    await getCell("gold neg, predicted neg: 84 examples").waitFor();
    await waitUntil(async () =>
      assert.equal(await getList().getByRole("option").first().getAttribute("aria-setsize"), "96"),
    );
    await getList().getByRole("option", { name: "onerror" }).click();
    await getList().evaluate((element) => element.scrollTo(0, 520));

    writeFileSync(join(editor.directory, "features.mjs"), featureCodeWithNegation);
    trainModel(editor.directory);
    await getCell("gold neg, predicted neg: 96 examples").waitFor();
    await document().getByRole("img", { name: "right" }).waitFor();
    assert.equal(await filter.inputValue(), "gold = neg");
    assert.equal(await document().getByText("r195").count(), 1);
    assert.equal(await getList().evaluate((element) => element.scrollTop), 520);
  });

  it("keeps the last good result, marked stale, when a reload fails", async () => {
    const validContent = readText("out/linear.csv");
    writeFileSync(join(editor.directory, "out/linear.csv"), `${validContent}r0,pos,0.1,0.9\n`);
    const alert = editor.getView().getByRole("alert");
    assert.match(await alert.innerText(), /Stale.*linear\.csv.*r0/s);
    assert.equal(await getCell("gold neg, predicted neg: 96 examples").count(), 1);
    writeFileSync(join(editor.directory, "out/linear.csv"), validContent);
    await alert.waitFor({ state: "detached" });
  });

  it("lists the experiments in the activity bar, and brings the tab back after a reload of the window", async () => {
    await editor.page.getByRole("tab", { name: "Offdiag", exact: true }).click();
    await editor.page
      .getByRole("treeitem", { name: /linear.*accuracy 98\.0/ })
      .first()
      .waitFor();
    assert.deepEqual(editor.getErrors(), []);
    await editor.reload();
    await getCell("gold neg, predicted neg: 96 examples").waitFor();
    await document().getByText("r195").waitFor();
  });
});
