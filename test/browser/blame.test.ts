import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  createWorkspace,
  type Editor,
  findAccessibilityViolations,
  openEditor,
  waitUntil,
  writeFiles,
} from "../editor/index.ts";
import { createQuestionFiles, findLineNumber } from "../unit/blame/questions.ts";

const markup = "[x](command:a.b) **y** | <b> &lt; http://a.b";

describe("Errors on the user's own lines", () => {
  let editor: Editor;
  const listEngines = () => editor.listProcesses().filter(({ command }) => command.includes("engine.cjs"));
  const getLens = (text: string | RegExp) => editor.page.locator(".codelens-decoration a", { hasText: text });
  const closeAll = () => editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.closeAllEditors"));
  const getDiagnostics = () =>
    editor.evaluate(({ languages }) =>
      languages
        .getDiagnostics()
        .flatMap(([, found]) => found.filter(({ source }) => source === "Offdiag"))
        .map(({ code, range }) => [code, range.start.line + 1]),
    );
  const hoverAt = async (line: number, character: number) => {
    await editor.evaluate(
      async ({ window, commands, Selection }, [row, column]) => {
        if (window.activeTextEditor) window.activeTextEditor.selection = new Selection(row, column, row, column);
        await commands.executeCommand("editor.action.showHover");
      },
      [line - 1, character],
    );
    return editor.page.locator(".monaco-hover:visible");
  };

  before(async () => {
    const files = createQuestionFiles();
    files["test.csv"] = files["test.csv"].replaceAll("What is the language of", markup);
    const directory = createWorkspace({ ...files, "prompt.txt": "Answer ENTY, HUM or NUM.\n" });
    editor = await openEditor({ directory, settings: { "javascript.validate.enable": false } });
  });
  after(() => editor?.close());

  it("offers to analyze data in the Explorer, and neither code nor its directories", async () => {
    writeFiles(editor.directory, { "reviews/good.txt": "Fine.", "scripts/package.json": "{}" });
    const offered = [];
    for (const path of ["test.csv", "reviews", "scripts", "scripts/package.json"]) {
      await editor.openContextMenu(path);
      offered.push(await editor.page.getByRole("menuitem", { name: "Analyze with Offdiag" }).count());
      await editor.page.keyboard.press("Escape");
    }
    assert.deepEqual(offered, [1, 1, 0, 0]);
  });

  it("reports the dead feature and no healthy line, with no analysis open", async () => {
    assert.deepEqual(listEngines(), []);
    await editor.open("features.mjs");
    await getLens("fires on 24 · 12 errors · 2.5× the base rate").waitFor();
    await waitUntil(async () => assert.deepEqual(await getDiagnostics(), [["dead", findLineNumber("has_acronym")]]));
  });

  it("follows unsaved edits", async () => {
    await editor.evaluate(
      ({ window, Position }, line) =>
        window.activeTextEditor?.edit((edit) => edit.insert(new Position(line, 0), "  features.is_new = 1;\n")),
      findLineNumber("first="),
    );
    await getLens("not run yet").waitFor();
    await waitUntil(async () =>
      assert.deepEqual(await getDiagnostics(), [["dead", findLineNumber("has_acronym") + 1]]),
    );
    await editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.files.revert"));
    await getLens("not run yet").waitFor({ state: "detached" });
  });

  it("keeps the user's text as text in a hover, whose links open the examples", async () => {
    const hover = await hoverAt(findLineNumber("mentions_quantity"), 3);
    const example = hover.locator("a", { hasText: `${markup} Peru` });
    await example.waitFor();
    const addresses = await hover.locator("a").evaluateAll((links) => links.map((link) => link.dataset.href));
    assert.deepEqual(
      addresses.filter((address) => !address?.startsWith("command:offdiag.showFromCode?")),
      [],
    );
    await example.click();
    await editor.getView().getByText("12 examples", { exact: true }).waitFor();
    await closeAll();
  });

  it("leads from the misfiring line to a wrong example in two clicks", async () => {
    await editor.open("features.mjs");
    await getLens("fires on 24").click();
    const view = editor.getView();
    await view.getByText("24 examples", { exact: true }).waitFor();
    const first = view.getByRole("listbox", { name: "Examples" }).getByRole("option").first();
    await first.click();
    assert.match(await first.innerText(), /command:a\.b.*ENTY.*NUM/s);
  });

  it("keeps the code visible when a lens leads to a tab that is open already", async () => {
    await getLens("fires on 24").click();
    await editor.getView().getByRole("button", { name: "Close the example" }).waitFor({ state: "detached" });
    const groups = await editor.evaluate(({ window }) =>
      window.tabGroups.all.map(({ tabs }) => tabs.map(({ label }) => label)),
    );
    assert.deepEqual(
      groups.map((labels) => labels.length),
      [1, 1],
    );
    assert.deepEqual(groups[0], ["features.mjs"]);
  });

  it("ranks lines and features in the Features tab", async () => {
    const view = editor.getView();
    const top = (table: string) => view.getByRole("table", { name: table }).locator("tbody tr").first();
    await view.getByRole("button", { name: "List the features of all lines" }).click();
    await view.getByRole("searchbox", { name: "Find features" }).fill("first=h");
    await top("Features by their errors").getByText("first=how").waitFor();
    assert.match(await top("Lines").innerText(), /mentions_quantity/);
    assert.deepEqual(await findAccessibilityViolations(view), []);

    await top("Lines").getByRole("link").first().press("ArrowDown");
    const stops = view.getByRole("table", { name: "Lines" }).locator('tbody tr:has([tabindex="0"])');
    assert.deepEqual(
      await stops.evaluateAll((rows) => rows.map((row: any) => [row.sectionRowIndex, row.matches(":focus-within")])),
      [[1, true]],
    );
  });

  it("changes the lenses when new results are written", async () => {
    const results = readFileSync(join(editor.directory, "test.csv"), "utf8");
    writeFiles(editor.directory, { "test.csv": results.replaceAll("ENTY,NUM", "ENTY,ENTY") });
    await getLens("fires on 24 · no errors").waitFor();
    writeFiles(editor.directory, { "test.csv": results });
    await getLens("fires on 24 · 12 errors").waitFor();
  });

  it("stops the engine when the last file closes, and starts one for a label in a prompt", async () => {
    await closeAll();
    await waitUntil(() => assert.deepEqual(listEngines(), []));
    await editor.open("prompt.txt");
    const hover = await hoverAt(1, 9);
    await hover.getByText("recall 0.50 · 12 lost to NUM").waitFor();
  });
});
