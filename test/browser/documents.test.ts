import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { prepareExample } from "../../scripts/support/examples.ts";
import {
  createWorkspace,
  type Editor,
  findAccessibilityViolations,
  openEditor,
  waitUntil,
  writeFiles,
} from "../editor/index.ts";

const linear = {
  "linear/e.offdiag.json": JSON.stringify({
    examples: "e.xml",
    models: { m: { predictions: "m.csv", features: "f.jsonl", weights: "w.csv" } },
  }),
  "linear/e.xml":
    '<example EID="a" GOLD="no"><Text><e1>john martin</e1> joined &lt;b&gt;</Text></example><example EID="b" GOLD="yes"><Text>left</Text></example>',
  "linear/m.csv": "id,prediction\na,yes\nb,yes\n",
  "linear/f.jsonl": '{"id":"a","features":{"word=joined":1}}\n{"id":"b","features":{"word=left":1}}\n',
  "linear/w.csv": "feature,yes\nword=joined,1.5\nword=left,1\n",
  "linear/features.py": 'def features(words):\n    return {f"word={word}": 1 for word in words}\n',
};

describe("Documents", () => {
  let editor: Editor;
  const getTextPane = () => editor.getView().getByRole("group", { name: "Text" });
  const getHeading = (name: string | RegExp) => editor.getView().getByRole("heading", { name, exact: true });
  const getExampleOptions = () => editor.getView().getByRole("listbox", { name: "Examples" }).getByRole("option");
  const getFocused = () =>
    getTextPane()
      .locator(":focus")
      .evaluate((word) => word.ariaLabel ?? word.textContent);
  const assertAccessible = async () => assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
  const closeAll = () => editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.closeAllEditors"));
  async function selectOption(label: string, option: string) {
    const dropdown = editor.getView().getByRole("combobox", { name: label, exact: true });
    await dropdown.click();
    await dropdown.getByRole("option", { name: option }).click();
  }

  before(async () => {
    const directory = createWorkspace(prepareExample("documents"));
    writeFiles(directory, linear);
    writeFiles(directory, {
      "corpus/test/Madison/probe.txt": `Railroads, railroads and emancipation\nzyzzyva quux blorft snarfle wibbet`,
      "corpus/test/Madison/long.txt": `${"A line about commerce.\n".repeat(2000)}The railroads.\n${"More.\n".repeat(2000)}`,
    });
    editor = await openEditor({ directory, width: 1500, height: 950 });
    await editor.open("documents.offdiag.json");
  });
  after(() => editor?.close());

  async function openProbe() {
    await editor.getView().getByRole("tab", { name: "Words" }).click();
    await editor.getView().getByRole("tab", { name: "Overview" }).click();
    await editor
      .getView()
      .getByRole("rowheader", { name: /Madison/ })
      .click();
    await getExampleOptions().first().waitFor();
    await editor.getView().getByRole("tab", { name: "Words" }).click();
    await editor.getView().getByRole("searchbox", { name: "Look up a word" }).fill("zyzzyva");
    await editor.page.keyboard.press("Enter");
    await getTextPane().getByRole("button", { name: "zyzzyva", exact: true }).waitFor();
  }

  it("lead from a cell to a document, a word, another document, a superscript and its equivalence class", async () => {
    const view = editor.getView();
    await view.getByRole("gridcell", { name: "gold Madison, predicted Jefferson:" }).click();
    await getExampleOptions().first().click();
    await getTextPane().locator(".word").first().waitFor();
    await assertAccessible();
    const word = getTextPane()
      .locator(".word", { hasText: /^(states|congress|government|public)$/i })
      .first();
    const wordText = (await word.innerText()).toLowerCase();
    const before = await getTextPane().innerText();
    await word.click();
    await getHeading(wordText).waitFor();
    await view.getByRole("link", { name: /^Lincoln, right/ }).click();
    await getExampleOptions().filter({ hasNotText: "→" }).first().click();
    await waitUntil(async () => assert.notEqual(await getTextPane().innerText(), before));
    await assertAccessible();

    await getTextPane()
      .getByRole("button", { name: `weight of ${wordText}:` })
      .first()
      .click();
    await getHeading(/^Dimension \d+$/).waitFor();
    const lines = readFileSync(join(editor.directory, "dimensions.tsv"), "utf8").split("\n");
    const line = lines.findIndex((entry) => entry.split(/\s/).includes(wordText)) + 1;
    const members = view.getByRole("table", { name: "Equivalence class" }).getByRole("rowheader");
    assert.deepEqual((await members.allInnerTexts()).sort(), lines[line - 1].split(/\s/).slice(1));
    await assertAccessible();
    const other = members.filter({ hasNotText: new RegExp(`^${wordText}$`) }).first();
    const otherWord = await other.innerText();
    await other.getByRole("link").click();
    await getHeading(otherWord).waitFor();
    await view.getByRole("button", { name: "Back" }).click();
    await view.getByRole("link", { name: `dimensions.tsv:${line}` }).click();
    await waitUntil(async () => assert.deepEqual(await editor.getCursor(), { file: "dimensions.tsv", line }));
    await editor.runCommand("View: Close Editor");
  });

  it("recalibrate for any label, or show colour alone", async () => {
    await openProbe();
    const getFontSize = () =>
      getTextPane()
        .getByRole("button", { name: "emancipation", exact: true })
        .evaluate((word) => getComputedStyle(word).fontSize);
    await selectOption("Show weights for", "Obama");
    await waitUntil(async () => assert.equal(await getFontSize(), "15px"));
    await selectOption("Show weights for", "Lincoln");
    await waitUntil(async () => assert.ok(Number.parseFloat(await getFontSize()) > 15));
    const toggle = editor.getView().getByRole("button", { name: "Show weights as sizes and superscripts" });
    await toggle.click();
    await waitUntil(async () =>
      assert.deepEqual([await getFontSize(), await getTextPane().locator(".marked-weight").count()], ["15px", 0]),
    );
    await toggle.click();
  });

  it("are one stop for Tab, with arrows between the words", async () => {
    await getTextPane().focus();
    await editor.page.keyboard.press("Home");
    assert.equal(await getFocused(), "Railroads");
    await editor.page.keyboard.press("ArrowDown");
    assert.equal(await getFocused(), "zyzzyva");
    await editor.page.keyboard.press("ArrowRight");
    await editor.page.keyboard.press("Enter");
    await getHeading("quux").waitFor();
    await editor.page.keyboard.press("Tab");
    assert.equal(await getTextPane().locator(":focus").count(), 0);
  });

  it("mark unseen words, and those that collide", async () => {
    assert.equal(await getTextPane().locator(".unseen:not(.collides)").count(), 5);
    await selectOption("Model", "chip");
    await selectOption("Show weights for", "Any label…");
    await editor.getView().getByRole("table", { name: "Hash collisions" }).waitFor();
    assert.match(
      (await getTextPane().locator(".collides").first().getAttribute("title")) ?? "",
      /unseen in training; collides with \w/,
    );
    await editor.getView().getByRole("link", { name: /^for / }).click();
    await editor.getView().getByRole("table", { name: "Heaviest words" }).waitFor();
    await assertAccessible();
  });

  it("open at the searched word, however far down", async () => {
    await getTextPane().getByRole("button", { name: "railroads", exact: true }).click();
    await getExampleOptions().filter({ hasText: "The railroads." }).click();
    const word = getTextPane().getByRole("button", { name: "railroads", exact: true });
    await getTextPane().getByRole("button", { name: "commerce", exact: true }).first().waitFor();
    await waitUntil(async () =>
      assert.ok(await word.evaluate((element) => Math.abs(element.getBoundingClientRect().top) < innerHeight)),
    );
    await waitUntil(async () =>
      assert.ok((await getTextPane().getByRole("button", { name: "More", exact: true }).count()) > 0),
    );
  });

  it("open at a phrase that the filter searches for", async () => {
    const filterInput = editor.getView().getByRole("combobox", { name: "Filter" });
    await editor.getView().getByRole("button", { name: "List all examples" }).click();
    await filterInput.fill('text ~ "he railroads."');
    await filterInput.press("Enter");
    await waitUntil(async () =>
      assert.deepEqual(await getTextPane().locator(".outlined").allTextContents(), ["The", "railroads"]),
    );
    await filterInput.fill("");
  });

  it("show noise as what it is", async () => {
    await editor.getView().getByRole("tab", { name: "Overview" }).click();
    await editor.getView().getByRole("rowheader", { name: /noise/i }).click();
    await editor.getView().getByRole("img", { name: "The GIF image" }).waitFor();
    await assertAccessible();
  });

  it("draw the data's tags, and lead from a word to its code even before that is traced", async () => {
    await closeAll();
    await editor.open("linear/e.offdiag.json");
    await getTextPane().locator(".word", { hasText: "joined" }).click();
    await waitUntil(async () => assert.deepEqual(await editor.getCursor(), { file: "features.py", line: 2 }));
    await getExampleOptions().first().click();
    assert.equal(await getTextPane().innerText(), "john martin joined <b>");
    assert.equal(await getTextPane().locator("mark").innerText(), "john martin");
    assert.equal(await getTextPane().locator("mark + span").getAttribute("data-note"), "[e1]");
  });

  it("become an experiment in one click", async () => {
    await closeAll();
    // The original already has experiments, which would open instead.
    cpSync(join(editor.directory, "corpus"), join(editor.directory, "copy"), { recursive: true });
    await editor.analyze("copy/test");
    await editor.getView().getByRole("button", { name: "Train on train and score test" }).click();
    await editor.getView().getByRole("grid", { name: "Confusion matrix" }).waitFor();
  });

  it("are clustered, and each cell and typical word opens its documents", async () => {
    await closeAll();
    await editor.open("clusters.offdiag.json");
    const cell = editor
      .getView()
      .getByRole("gridcell", { name: /^cluster \d+, gold Obama: [1-9]\d* examples/ })
      .first();
    await cell.click();
    await editor
      .getView()
      .getByText(`${await cell.innerText()} examples`, { exact: true })
      .waitFor();
    const word = editor
      .getView()
      .getByRole("table", { name: "Typical words" })
      .getByRole("cell")
      .getByRole("link", { name: /[a-z]/ })
      .first();
    const wordText = await word.innerText();
    await assertAccessible();
    await word.click();
    await getHeading(wordText).waitFor();
    assert.deepEqual(editor.getErrors(), []);
  });
});
