import assert from "node:assert/strict";
import {
  createWorkspace,
  type Editor,
  findAccessibilityViolations,
  openEditor,
  waitUntil,
  writeFiles,
} from "../editor/index.ts";

const labels = Array.from({ length: 16 }, (_, index) => `billing.question_${index}`);
const rows = Array.from({ length: 160 }, (_, row) => row);
const createTable = (header, line) => [header, ...rows.map(line)].join("\n");
/** Every fifth example of each label is given the next one, and so is every example of the last label. */
const getPrediction = (row) => (row % 16 === 15 || Math.floor(row / 16) % 5 === 0 ? row + 1 : row) % 16;
const createScoredTable = (predict) =>
  createTable(`id,${labels.map((label) => `prob_${label}`)}`, (row) => {
    const best = 0.4 + (row % 7) * 0.075;
    return `${row},${labels.map((_, label) => (label === predict(row) ? best : (1 - best) / 15))}`;
  });

describe("The shell around the tabs", () => {
  let editor: Editor;
  const getView = () => editor.getView();
  const selectTab = (name) => getView().getByRole("tab", { name }).click();
  const getList = () => getView().getByRole("listbox", { name: "Examples" });
  const waitForFocus = (locator) =>
    waitUntil(async () => assert.ok(await locator.evaluate((element) => element.matches(":focus"))));
  const applyFilter = async (query) => {
    await getView().getByRole("combobox", { name: "Filter" }).fill(query);
    await editor.page.keyboard.press("Enter");
  };

  before(async () => {
    const directory = createWorkspace({
      "test.csv": createTable("id,text,label", (row) => `${row},ticket ${row} about a refund,${labels[row % 16]}`),
      "plain.csv": createTable("id,prediction", (row) => `${row},${labels[getPrediction(row)]}`),
      "scored.csv": createScoredTable(getPrediction),
      "a.offdiag.json": JSON.stringify({ examples: "test.csv", models: { plain: "plain.csv", scored: "scored.csv" } }),
    });
    editor = await openEditor({ directory, width: 1440, height: 900 });
    await editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.closeSidebar"));
    await editor.open("a.offdiag.json");
  });
  after(() => editor?.close());

  it("fits every column of many labels, and names both sides of a confusion", async () => {
    await getView().getByRole("link", { name: "billing.question_15 → billing.question_0 10" }).waitFor();
    const truncatable = getView().locator(".matrix, .bars .label-pair span");
    await waitUntil(async () =>
      assert.equal(
        await truncatable.evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).length),
        0,
      ),
    );
    assert.deepEqual(await findAccessibilityViolations(getView()), []);
  });

  it("claims no order of confidence for a model without scores", async () => {
    await getView().getByText("errors first", { exact: true }).waitFor();
  });

  it("puts the label with most errors first", async () => {
    await getView().getByRole("combobox", { name: "Order of labels" }).click();
    await getView().getByRole("option", { name: "Most errors" }).click();
    await waitUntil(async () =>
      assert.equal(await getView().getByRole("rowheader").first().getAttribute("aria-label"), labels[15]),
    );
  });

  it("goes from a cell to its examples and back by keyboard", async () => {
    const matrix = getView().getByRole("grid");
    await matrix.press("ArrowRight");
    await matrix.press("Enter");
    await waitUntil(async () => assert.equal(await getList().getByRole("option").count(), 10));
    await matrix.press("Enter");
    await waitForFocus(getList());
    await editor.page.keyboard.press("Escape");
    await waitForFocus(matrix);
    await getView().getByRole("button", { name: "List all examples" }).press("Enter");
    await waitForFocus(getList());
  });

  it("leaves the panes as they are on Back", async () => {
    const sash = getView().getByRole("separator").first();
    await sash.press("ArrowLeft");
    await waitUntil(async () => assert.equal(await sash.getAttribute("aria-valuenow"), "62"));
    await getView().getByRole("button", { name: "Back" }).click();
    await getView().getByRole("button", { name: "List all examples" }).waitFor();
    assert.equal(await sash.getAttribute("aria-valuenow"), "62");
  });

  it("keeps focus on a link that shows the last of a list", async () => {
    await getView().getByRole("link", { name: "6 more" }).last().press("Enter");
    await waitForFocus(getView().getByRole("link", { name: "Fewer" }));
  });

  it("lists what a label's precision is made of", async () => {
    for (const key of ["End", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter"])
      await getView().getByRole("grid").press(key);
    await getView().getByText(`plain.prediction = ${labels[15]}`, { exact: true }).waitFor();
  });

  it("keeps focus in the box after a word is looked up", async () => {
    await selectTab("Words");
    const searchBox = getView().getByRole("searchbox", { name: "Look up a word" });
    await searchBox.fill("refund");
    await searchBox.press("Enter");
    await getView().getByRole("heading", { name: "refund" }).waitFor();
    await waitForFocus(searchBox);
  });

  it("blames a filter that keeps nothing, and not the data", async () => {
    await applyFilter("word(absent)");
    for (const name of ["Overview", "Compare", "Insights"]) {
      await selectTab(name);
      await getView().getByRole("tabpanel", { name }).getByText("The filter keeps no example.").waitFor();
    }
    await getView().getByRole("tabpanel").getByRole("link", { name: "Clear the filter" }).click();
    await getView().getByRole("heading", { name: "Weak slices" }).waitFor();
  });

  it("keeps what a run fixed in the header of the Thresholds tab, except during a drag", async () => {
    await getView().getByRole("combobox", { name: "Model" }).click();
    await getView().getByRole("option", { name: "scored", exact: true }).click();
    await selectTab("Runs");
    await getView().getByRole("button", { name: "Pin run 1 as the baseline" }).waitFor();
    await selectTab("Thresholds");
    writeFiles(editor.directory, { "scored.csv": createScoredTable((row) => (row === 0 ? 0 : getPrediction(row))) });
    const fixed = getView().getByRole("link", { name: "1 fixed" });
    await fixed.waitFor();
    await getView().getByRole("slider").first().hover();
    const { x, y } = await getView().getByRole("slider").first().boundingBox();
    await editor.page.mouse.down();
    await editor.page.mouse.move(x - 60, y + 60, { steps: 4 });
    await fixed.waitFor({ state: "hidden" });
    await editor.page.mouse.up();
    await getView().getByRole("link", { name: "discard" }).click();
    await fixed.waitFor();
  });

  it("keeps an example that opened by itself once it is used, even if the tab then turns narrow", async () => {
    await selectTab("Overview");
    await getView().getByRole("rowheader").first().click();
    await getView()
      .getByRole("group", { name: "Text" })
      .click({ position: { x: 300, y: 8 } });
    await editor.resize(648, 900);
    await getView().getByRole("button", { name: "Close the example" }).click();
    await editor.resize(1440, 900);
  });

  it("says that runs are not filtered", async () => {
    await selectTab("Runs");
    await applyFilter("NOT scored");
    await getView().getByText("Runs are measured on every example").waitFor();
  });

  it("shows every tab in a narrow window, and gives the selected one the available height", async () => {
    await editor.resize(520, 900);
    await getView().getByRole("button", { name: "List all examples" }).click();
    await getList().getByRole("option").first().click();
    await getView().getByRole("button", { name: "Close the example" }).waitFor();
    assert.ok(
      await getView()
        .getByRole("tablist")
        .evaluate((bar) => bar.scrollWidth <= bar.clientWidth),
    );
    await selectTab("Thresholds");
    await getView().getByRole("region", { name: "Document" }).waitFor({ state: "detached" });
    await editor.resize(648, 900);
    await waitUntil(async () => {
      const panelBounds = await getView().getByRole("tabpanel").boundingBox();
      for (const element of [getView().getByRole("slider").first(), getView().getByRole("rowheader").nth(3)]) {
        const { y, height } = await element.boundingBox();
        assert.ok(y + height < panelBounds.y + panelBounds.height);
      }
    });
    assert.deepEqual(editor.getErrors(), []);
  });
});
