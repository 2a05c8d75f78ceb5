import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { createWorkspace, type Editor, openEditor, waitUntil, writeFiles } from "../editor/index.ts";

const EXPERIMENT_FILE = ".config/pets.offdiag.json";
const settings = {
  examples: "../pets.csv",
  models: { first: "../first.csv", second: "../second.csv" },
  run: "echo original",
  views: { cats: { filter: "gold = cat" }, dogs: { filter: "gold = dog" }, obsolete: { model: "removed" } },
};

describe("An experiment file in the editor", () => {
  let editor: Editor;
  const runCommand = (command) => editor.evaluate(({ commands }, id) => commands.executeCommand(id), command);
  const readSettings = () => parse(readFileSync(join(editor.directory, EXPERIMENT_FILE), "utf8"));
  const waitForViews = (expected) => waitUntil(() => assert.deepEqual(Object.keys(readSettings().views), expected));
  const waitForHeadline = (text) =>
    waitUntil(() =>
      editor.getView().getByRole("region", { name: "Headline metrics" }).getByText(text).waitFor({ timeout: 1000 }),
    );
  const enterName = async (name) => {
    await editor.page.getByText("Rename the saved view").waitFor();
    await editor.page.locator(".quick-input-box input").fill(name);
    await editor.page.keyboard.press("Enter");
  };
  const confirmDeletion = () => editor.page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();

  before(async () => {
    const directory = createWorkspace({
      "pets.csv": "id,text,gold\n1,purrs,cat\n2,barks,dog\n",
      "first.csv": "id,prediction\n1,cat\n2,dog\n",
      "second.csv": "id,prediction\n1,cat\n2,cat\n",
      "third.csv": "id,prediction\n1,dog\n2,cat\n",
      [EXPERIMENT_FILE]: JSON.stringify(settings, null, 2),
    });
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
    for (const command of [["init"], ["add", "."], ["commit", "-m", "Add the experiment"]])
      execFileSync("git", [...identity, ...command], { cwd: directory, stdio: "pipe" });
    writeFiles(directory, { [EXPERIMENT_FILE]: JSON.stringify({ ...settings, run: "echo modified" }, null, 2) });
    editor = await openEditor({ directory, settings: { "git.enabled": true } });
  });
  afterEach(() => runCommand("workbench.action.closeAllEditors"));
  after(() => editor?.close());

  it("opens as a text diff from Source Control", async () => {
    await runCommand("workbench.view.scm");
    await editor.page
      .locator(".scm-view")
      .getByRole("treeitem", { name: /^pets\.offdiag\.json/ })
      .click();
    const diff = editor.page.locator(".monaco-diff-editor");
    await diff
      .getByText(/echo.modified/)
      .first()
      .waitFor();
    await diff
      .getByText(/echo.original/)
      .first()
      .waitFor();
    assert.equal(await editor.page.locator("iframe.webview").count(), 0);
  });

  it("opens from a model's predictions file, with that model selected", async () => {
    await editor.analyze("second.csv");
    await waitForHeadline("accuracy 50.0");
  });

  it("offers to add a selected file that it does not name", async () => {
    await editor.evaluate(
      ({ commands, Uri }, files) => commands.executeCommand("offdiag.analyze", Uri.file(files[0]), files.map(Uri.file)),
      ["pets.csv", "third.csv"].map((file) => join(editor.directory, file)),
    );
    await editor.page.getByRole("button", { name: "Add as a Model" }).click();
    await waitUntil(() => assert.equal(readSettings().models.third, "../third.csv"));
    assert.ok(!readdirSync(editor.directory).some((name) => name.endsWith(".offdiag.json")));
  });

  it("says that a saved view's model is gone", async () => {
    await editor.open(EXPERIMENT_FILE);
    await editor.getView().getByRole("button", { name: "Saved views" }).click();
    await editor.selectQuickPickItem("obsolete");
    await editor
      .getView()
      .getByRole("alert")
      .getByText(/“removed”.*“first” is shown instead/)
      .waitFor();
  });

  it("has its views renamed and deleted in the picker", async () => {
    await editor.open(EXPERIMENT_FILE);
    const clickAction = async (view, action) => {
      await editor.getView().getByRole("button", { name: "Saved views" }).click();
      const row = editor.page.locator(".quick-input-list .monaco-list-row", { hasText: view });
      await row.hover();
      await row.getByRole("button", { name: action }).click();
    };
    await clickAction("cats", "Rename");
    await enterName("felines");
    await waitForViews(["felines", "dogs", "obsolete"]);
    await clickAction("obsolete", "Delete");
    await confirmDeletion();
    await waitForViews(["felines", "dogs"]);
  });

  it("has its views opened, renamed and deleted in the tree", async () => {
    await runCommand("offdiag.experiments.focus");
    const getItem = (name) => editor.page.getByRole("tree", { name: "Experiments" }).getByRole("treeitem", { name });
    const clickAction = async (view, action) => {
      await getItem(view).hover();
      await getItem(view).getByRole("button", { name: action }).click();
    };
    await getItem("dogs").click();
    await waitForHeadline("1 example of 2");
    await clickAction("dogs", "Rename");
    await enterName("canines");
    await waitForViews(["felines", "canines"]);
    await clickAction("canines", "Delete");
    await confirmDeletion();
    await waitForViews(["felines"]);
    await getItem("canines").waitFor({ state: "detached" });
  });
});
