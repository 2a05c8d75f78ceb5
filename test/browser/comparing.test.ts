import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { prepareExample } from "../../scripts/support/examples.ts";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";

describe("The table, the filter box and Compare, on the relations example", () => {
  let editor: Editor;
  const getView = () => editor.getView();
  const getGrid = () => getView().getByRole("grid", { name: "Examples" });
  const getColumnHeader = (name: string) => getGrid().getByRole("columnheader", { name, exact: true });
  const getFirstRow = () => getGrid().locator('[aria-rowindex="2"]');
  const getDetails = () => getView().getByRole("region", { name: "Details" });
  const getFilterInput = () => getView().getByRole("combobox", { name: "Filter" });
  const pressKeys = async (...keys: string[]) => {
    for (const key of keys) await editor.page.keyboard.press(key);
  };
  const waitForRowCount = (count: number) =>
    waitUntil(async () => assert.equal(await getGrid().getAttribute("aria-rowcount"), String(count + 1)));
  const waitForFirstId = (id: string) =>
    waitUntil(async () => assert.equal(await getFirstRow().getByRole("gridcell").first().innerText(), id));
  const assertAccessible = async () => assert.deepEqual(await findAccessibilityViolations(getView()), []);

  before(async () => {
    editor = await openEditor({ directory: createWorkspace(prepareExample("relations")), width: 1700, height: 900 });
    await editor.open("relations.offdiag.json");
    await getView().getByRole("tab", { name: "Examples" }).click();
  });
  after(() => editor?.close());

  it("shows the data's columns, its tags and each model's verdict", async () => {
    await waitForRowCount(50);
    assert.equal(
      (await getGrid().getByRole("columnheader").allInnerTexts()).join(),
      "EID,Text,GOLD,words,shape,combined,SETTING,DISTANCE,Feat-WORDS,Feat-SHAPE,Tree-PARSE",
    );
    await getFirstRow().getByText("The smoke[e1] came from a burnt pancake[e2].").waitFor();
    assert.equal(
      await getFirstRow()
        .getByRole("img", { name: /^(right|wrong)$/ })
        .count(),
      3,
    );
    await assertAccessible();
  });

  it("opens statistics from the headings", async () => {
    await getColumnHeader("shape").getByText("shape").click();
    await getDetails().getByRole("row", { name: "micro 60.0 60.0 60.0 50" }).waitFor();
    await getColumnHeader("GOLD").getByText("GOLD").click();
    await getDetails().getByRole("link", { name: /^Tool/ }).click();
    await waitForRowCount(10);
    await assertAccessible();
    await getView().getByRole("button", { name: "List all examples" }).click();
  });

  it("sorts, resizes and hides columns, by mouse and keyboard", async () => {
    await getView().getByRole("button", { name: "Sort by EID" }).click();
    await pressKeys("Space");
    await waitForFirstId("50");
    await pressKeys("Space");
    await waitForFirstId("1");

    const { x, y, width } = (await getColumnHeader("GOLD").boundingBox()) ?? assert.fail();
    await editor.page.mouse.move(x + width - 2, y + 10);
    await editor.page.mouse.down();
    await editor.page.mouse.move(x + width + 38, y + 10);
    await editor.page.mouse.up();
    await pressKeys("Shift+ArrowRight");
    await waitUntil(async () => assert.equal((await getColumnHeader("GOLD").boundingBox())?.width, width + 60));

    await pressKeys("Delete");
    await getColumnHeader("GOLD").waitFor({ state: "detached" });
    await getView().getByRole("button", { name: "Show columns (1 hidden)" }).click();
    await assertAccessible();
    await getView().getByRole("checkbox", { name: "GOLD" }).click();
    await getColumnHeader("GOLD").waitFor();
    await pressKeys("Escape");
  });

  it("draws a tree that zooms, exports and follows the cursor", async () => {
    await getFirstRow().getByText("(S (NP").click();
    const drawing = getDetails().getByRole("img", { name: "Tree-PARSE of 1" }).locator("> g");
    await drawing.getByText("pancake").waitFor();
    await pressKeys("ArrowDown");
    await getDetails().getByRole("img", { name: "Tree-PARSE of 2" }).waitFor();
    await pressKeys("ArrowUp");
    await drawing.waitFor();
    await getDetails().getByRole("button", { name: "Zoom in" }).click();
    assert.match((await drawing.getAttribute("transform")) ?? "", /scale\(1\.3\)/);
    await assertAccessible();

    await getDetails().getByRole("button", { name: "Export as SVG" }).click();
    const file = join(editor.directory, "Tree-PARSE of 1.svg");
    const dialog = editor.page.locator(".quick-input-widget");
    await waitUntil(async () => assert.match(await dialog.locator("input[type=text]").first().inputValue(), /\.svg$/));
    await dialog.getByRole("button", { name: "OK" }).click();
    await waitUntil(() => assert.ok(existsSync(file) && readFileSync(file).length > 0));
    const svg = readFileSync(file, "utf8");
    assert.match(svg, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg".*>pancake<\/text>/);
    assert.doesNotMatch(svg, /scale\(|var\(/);
  });

  it("completes a query, underlines an error, and remembers queries over a restart", async () => {
    await getFilterInput().pressSequentially("go");
    await getView().getByRole("option", { name: "gold", exact: true }).waitFor();
    await pressKeys("Tab");
    await waitUntil(async () => assert.equal(await getFilterInput().inputValue(), "gold "));
    await getFilterInput().pressSequentially("= to");
    await getView().getByRole("option", { name: "Tool 10" }).click();
    await getView().getByRole("option", { name: "AND" }).waitFor();
    await assertAccessible();
    await getFilterInput().pressSequentially("AND SETING = kitchen");
    await pressKeys("Enter");
    await getView().getByRole("alert").getByText("Unknown model or column").waitFor();
    assert.equal(await getView().locator(".filter-fault").textContent(), "SETING");

    await getFilterInput().fill("gold = Tool AND SETTING = kitchen");
    await pressKeys("Enter");
    await waitForRowCount(3);
    await getView().getByRole("button", { name: "Clear the filter" }).click();
    await waitForRowCount(50);

    await editor.reload();
    await getView().getByRole("button", { name: "Recent queries" }).click();
    await getView().getByRole("option", { name: "gold = Tool AND SETTING = kitchen" }).click();
    await waitForRowCount(3);
    await getFilterInput().fill('text ~ "the cook"');
    await pressKeys("Enter");
    await waitForRowCount(1);
    assert.deepEqual(await getFirstRow().locator(".line-sought").allTextContents(), ["The cook[e1]"]);
    await getFilterInput().fill("");
    await waitForRowCount(50);
  });

  it("opens the examples behind the counts of Compare", async () => {
    const waitForListText = (text: string) =>
      getView().getByRole("region", { name: "list of examples" }).getByText(text, { exact: true }).waitFor();
    await getView().getByRole("tab", { name: "Compare" }).click();
    await getView()
      .getByRole("row", { name: /^combined 76\.0 \d+\.\d to \d+\.\d 12$/ })
      .waitFor();
    await getView().getByRole("row", { name: "shape · combined 2 10 0.039 0.12" }).waitFor();
    await getView()
      .getByRole("link", { name: /^only words/ })
      .click();
    await waitForListText("13 examples");
    const second = getView().getByRole("combobox", { name: "Second model" });
    assert.equal(await second.locator('[aria-selected="true"]').textContent(), "shape");
    await getView().getByRole("link", { name: "shape · combined" }).click();
    await getView()
      .getByRole("link", { name: /^only combined/ })
      .click();
    await waitForListText("10 examples");
    await getView()
      .getByRole("row", { name: /^accuracy \+16\.0 / })
      .waitFor();

    const largest = getView().getByRole("table", { name: "Sets of models" }).getByRole("link").first();
    await largest.click();
    await waitForListText(`${await largest.innerText()} examples`);
    await getView()
      .getByRole("gridcell", { name: /^gold Tool, predicted Tool: \+/ })
      .click();
    await getView()
      .getByText(/^gold = Tool AND \(shape.prediction = Tool/)
      .waitFor();
    await assertAccessible();
  });

  it("leads from a feature vector to its line of code", async () => {
    await getView()
      .getByRole("button", { name: /^Feat-WORDS/ })
      .click();
    await getView()
      .getByRole("link", { name: /^verb=/ })
      .click();
    const lines = readFileSync(join(editor.directory, "features.mjs"), "utf8").split("\n");
    const line = lines.findIndex((text) => text.includes("`verb=")) + 1;
    await waitUntil(async () => assert.deepEqual(await editor.getCursor(), { file: "features.mjs", line }));
    assert.deepEqual(editor.getErrors(), []);
  });
});
