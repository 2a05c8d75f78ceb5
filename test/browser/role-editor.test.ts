import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";

const labels = ["billing", "shipping", "refund"];
const indexes = Array.from({ length: 12 }, (_, index) => index);
const createTable = (header, createRow, order = indexes) => `${[header, ...order.map(createRow)].join("\n")}\n`;
const getGold = (index) => labels[index % 3];
/** Correct on 9 of the 12 rows. */
const getPrediction = (index) => labels[(index < 3 ? index + 1 : index) % 3];
const scoreColumns = labels.map((label) => `p(${label})`);
const wideLabels = Array.from({ length: 197 }, (_, index) => `class${index}`);

const files = {
  "tickets.csv": createTable(
    `Ticket No,Opened,Subject Line,Customer Message,Human Verdict,Bot Guess,${scoreColumns}`,
    (index) =>
      `T-${index},2024-03-${10 + index},Order ${index},<b>Please</b> look at order ${index},${getGold(index)},` +
      `${getPrediction(index)},${labels.map((label) => (label === getPrediction(index) ? 0.8 : 0.1))}`,
  ),
  "gold.csv": createTable("id,team,text,gold", (index) => `${index},t${index % 2},text ${index},${getGold(index)}`),
  "model.csv": createTable(
    "id,prediction,fallback",
    (index) => `${index},${getPrediction(index)},billing`,
    indexes.toReversed(),
  ),
  "joined.offdiag.json": '// Keep this comment.\n{ "examples": "gold.csv", "models": { "bot": "model.csv" } }\n',
  "renamed.csv": createTable("gold,prediction", (index) => `${getGold(index)},${getPrediction(index)}`),
  "renamed.offdiag.json": '{ "examples": "renamed.csv", "columns": { "gold": "truth", "time": "when" } }\n',
  "ambiguous.csv": "first,second,prediction\na,b,a\nb,b,a\nb,a,b\n",
  "reversed.csv": createTable(
    "gold,score",
    (index) => `${["ham", "spam"][index % 2]},${(index % 2 ? 0.1 : 0.7) + index / 100}`,
  ),
  "keyless.csv": createTable("gold", getGold),
  "keyed.csv": createTable("id,prediction", (index) => `${(index * 5) % 12},${getPrediction(index)}`),
  "keyed.offdiag.json": '{ "examples": "keyless.csv", "models": { "bot": "keyed.csv" } }\n',
  "numbered.csv": "gold,prediction,raw\nneg,neg,LABEL_0\npos,pos,LABEL_0\npos,pos,LABEL_1\n",
  "unscored.csv": createTable("text,team", (index) => `a question about order ${index},t${index % 2}`),
  "wide.csv": createTable(
    `id,text,gold,${wideLabels.map((label) => `p(${label})`)}`,
    (index) =>
      `${index},text ${index},class${index},` +
      `${wideLabels.map((_, label) => (label === (index < 6 ? index : 196) ? 0.804 : 0.001))}`,
  ),
};

describe("The role editor", () => {
  let editor: Editor;
  const getButton = (name) => editor.getView().getByRole("button", { name, exact: true });
  const getSelector = (column, section = "Examples") =>
    editor
      .getView()
      .getByRole("region", { name: section, exact: true })
      .getByRole("combobox", { name: `Role of ${column}`, exact: true });
  const waitForResult = (text) =>
    editor.getView().getByRole("status", { name: "Result" }).filter({ hasText: text }).waitFor();
  const waitForHeadline = (text) =>
    waitUntil(() =>
      editor.getView().getByRole("region", { name: "Headline metrics" }).getByText(text).waitFor({ timeout: 1000 }),
    );
  const waitForFocus = (locator) =>
    waitUntil(async () => assert.ok(await locator.evaluate((element) => element.matches(":focus"))));
  const readText = (file) => readFileSync(join(editor.directory, file), "utf8");
  const listExperiments = (stem) =>
    readdirSync(editor.directory).filter((name) => name.startsWith(stem) && name.endsWith(".offdiag.json"));
  const closeEditors = () =>
    editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.closeAllEditors"));
  /** Works whether the file opens with an analysis, an error page or the role editor. */
  const openRoleEditor = async () => {
    const region = editor.getView().getByRole("region", { name: "Column roles" });
    const button = editor.getView().getByRole("button", { name: /^Choose columns/ });
    await region.or(button).first().waitFor();
    if (!(await region.isVisible())) await button.first().click();
  };

  before(async () => {
    editor = await openEditor({ directory: createWorkspace(files), width: 1366, height: 768 });
  });
  afterEach(closeEditors);
  after(() => editor?.close());

  it("sets every role on a file where no column has a known name", async () => {
    await editor.analyze("tickets.csv");
    await openRoleEditor();
    await editor.getView().getByRole("cell", { name: "<b>Please</b> look at order 4" }).waitFor();
    const roles = {
      "Ticket No": "id",
      Opened: "time",
      "Subject Line": "text",
      "Customer Message": "text",
      "Human Verdict": "gold",
      "Bot Guess": "prediction",
      ...Object.fromEntries(scoreColumns.map((column) => [column, "scores"])),
    };
    for (const [column, role] of Object.entries(roles)) await getSelector(column).selectOption(role);
    await editor.getView().getByRole("combobox", { name: "Task" }).selectOption("classification");
    await waitForResult("accuracy 75.0");
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
    assert.deepEqual(listExperiments("tickets"), []);

    await getButton("Save").click();
    await waitForHeadline("accuracy 75.0");
    const { columns, ...settings } = parse(readText("tickets.offdiag.json"));
    assert.deepEqual(settings, { examples: "tickets.csv", task: "classification" });
    assert.deepEqual(
      { ...columns, text: columns.text.toSorted() },
      {
        id: "Ticket No",
        time: "Opened",
        text: ["Customer Message", "Subject Line"],
        gold: "Human Verdict",
        prediction: "Bot Guess",
        scores: scoreColumns,
      },
    );
    await editor.getView().getByRole("tab", { name: "Thresholds" }).waitFor();
  });

  it("reopens the saved experiment from its data file, and saves to it again", async () => {
    await editor.analyze("tickets.csv");
    await waitForHeadline("accuracy 75.0");
    await editor.page.getByRole("tab", { name: /^tickets\.offdiag\.json/ }).waitFor();
    await closeEditors();

    await editor.evaluate(
      ({ commands, Uri }, file) => commands.executeCommand("vscode.openWith", Uri.file(file), "offdiag.data"),
      join(editor.directory, "tickets.csv"),
    );
    await waitForHeadline("accuracy 75.0");
    await getButton("Choose columns").click();
    await getSelector("Opened").selectOption("no role");
    await waitForResult("accuracy 75.0");
    await getButton("Save").click();
    await waitForHeadline("accuracy 75.0");
    assert.equal(parse(readText("tickets.offdiag.json")).columns.time, "");
    assert.deepEqual(listExperiments("tickets"), ["tickets.offdiag.json"]);
  });

  it("gives the reason for a wrong id, does not save it, and accepts the previous column again", async () => {
    await editor.open("joined.offdiag.json");
    await getButton("Choose columns").click();
    await waitForResult("accuracy 75.0");
    await getSelector("team").selectOption("id");
    await waitForResult('"t0"');
    await getButton("Save").click({ force: true });
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
    await getSelector("id").selectOption("id");
    await waitForResult("accuracy 75.0");
    await getButton("Cancel").click();
    await waitForFocus(getButton("Choose columns"));
    assert.equal(readText("joined.offdiag.json"), files["joined.offdiag.json"]);
  });

  it("works from the keyboard, where stepping past a role leaves its column unchanged", async () => {
    await editor.open("joined.offdiag.json");
    await getButton("Choose columns").press("Enter");
    await waitForResult("accuracy 75.0");
    const pressTabUntil = async (locator) => {
      for (let count = 0; count < 20; count++) {
        await editor.page.keyboard.press("Tab");
        if (await locator.evaluate((element) => element.matches(":focus"))) return;
      }
      assert.fail("Tab did not reach the control.");
    };
    await pressTabUntil(getSelector("fallback", "Model bot"));
    await editor.page.keyboard.press("ArrowDown");
    await waitUntil(async () => assert.equal(await getSelector("id", "Model bot").inputValue(), "none"));
    await editor.page.keyboard.press("ArrowDown");
    await waitForResult("accuracy 33.3");
    assert.equal(await getSelector("id", "Model bot").inputValue(), "inferred");
    assert.equal(readText("joined.offdiag.json"), files["joined.offdiag.json"]);

    await pressTabUntil(editor.getView().locator("vscode-button", { hasText: "Save" }));
    await editor.page.keyboard.press("Enter");
    await waitForHeadline("accuracy 33.3");
    assert.match(readText("joined.offdiag.json"), /^\/\/ Keep this comment\./);
    assert.deepEqual(parse(readText("joined.offdiag.json")).models, {
      bot: { predictions: "model.csv", columns: { prediction: "fallback" } },
    });
  });

  it("corrects an experiment file that names missing columns", async () => {
    await editor.open("renamed.offdiag.json");
    await getButton("Choose columns…").click();
    await waitForResult('"truth"');
    await getSelector("gold").selectOption("gold");
    await waitForResult('"when"');
    await getButton("Remove when from time").click();
    await waitForResult("accuracy 75.0");
    await getButton("Save").click();
    await waitForHeadline("accuracy 75.0");
    assert.deepEqual(parse(readText("renamed.offdiag.json")).columns, { gold: "gold" });
  });

  it("opens by itself for an ambiguous file, and previews each interpretation in one click", async () => {
    await editor.analyze("ambiguous.csv");
    const interpretations = editor.getView().getByRole("group", { name: "Interpretations" });
    await interpretations.getByRole("button", { name: "first" }).click();
    await waitForResult("accuracy 66.7");
    await interpretations.getByRole("button", { name: "second" }).click();
    await waitForResult("accuracy 0.0");
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
    assert.deepEqual(listExperiments("ambiguous"), []);
    await getButton("Save").click();
    await waitForHeadline("accuracy 0.0");
    assert.equal(parse(readText("ambiguous.offdiag.json")).columns.gold, "second");
  });

  it("saves the label that a lone score belongs to, and can change it afterwards", async () => {
    await editor.analyze("reversed.csv");
    const interpretations = editor.getView().getByRole("group", { name: "Interpretations" });
    await interpretations.getByRole("button", { name: 'the score of "spam"' }).click();
    assert.doesNotMatch(await interpretations.innerText(), /--labels/);
    await waitForResult("accuracy 0.0");
    await getButton("Save").click();
    await waitForHeadline("accuracy 0.0");
    assert.deepEqual(parse(readText("reversed.offdiag.json")).labels, ["ham", "spam"]);

    await getButton("Choose columns").click();
    await editor.getView().getByRole("link", { name: "Infer the labels" }).click();
    await interpretations.getByRole("button", { name: 'the score of "ham"' }).click();
    await waitForResult("accuracy 100.0");
    await getButton("Save").click();
    await waitForHeadline("accuracy 100.0");
    assert.deepEqual(parse(readText("reversed.offdiag.json")).labels, ["spam", "ham"]);
  });

  it("saves a join by row", async () => {
    await editor.open("keyed.offdiag.json");
    await editor.getView().getByRole("button", { name: "the join by row" }).click();
    await waitForResult("accuracy 75.0");
    await getButton("Save").click();
    await waitForHeadline("accuracy 75.0");
    assert.deepEqual(parse(readText("keyed.offdiag.json")).models.bot.columns, { id: "" });
  });

  it("adds another setting that the mapping needs to the same draft", async () => {
    await editor.analyze("numbered.csv");
    await openRoleEditor();
    await getSelector("raw").selectOption("prediction");
    await getButton("Name the labels…").click();
    await editor.page.locator(".quick-input-box input").fill("neg, pos");
    await editor.page.keyboard.press("Enter");
    await waitForResult("accuracy 66.7");
    assert.deepEqual(listExperiments("numbered"), []);
    await getButton("Save").click();
    await waitForHeadline("accuracy 66.7");
  });

  it("is offered for a file that loads with no model or gold", async () => {
    await editor.analyze("unscored.csv");
    await editor.getView().getByRole("link", { name: "Choose columns…" }).click();
    await waitForResult("no model");
  });

  it("sets 197 of 200 columns at once, at a width of 600 pixels", async () => {
    await editor.analyze("wide.csv");
    await editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.closeSidebar"));
    await editor.resize(648, 768);
    await openRoleEditor();
    await getSelector("p(class196)").waitFor();
    await editor.getView().getByRole("searchbox", { name: "Find a column" }).fill("p(");
    await editor.getView().getByRole("link", { name: "Use all as scores" }).click();
    await waitForResult("accuracy 50.0");
    const overflow = await editor
      .getView()
      .locator(".role-editor, .role-files")
      .evaluateAll((elements) => elements.map(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth));
    assert.deepEqual(overflow, [0, 0]);
    await editor.page.keyboard.press("Control+Enter");
    await waitForHeadline("accuracy 50.0");
    assert.equal(parse(readText("wide.offdiag.json")).columns.scores.length, 197);
    assert.deepEqual(editor.getErrors(), []);
  });
});
