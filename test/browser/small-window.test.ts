import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { prepareExample } from "../../scripts/support/examples.ts";
import { createWorkspace, type Editor, openEditor, waitUntil } from "../editor/index.ts";
import { writeFiles } from "../editor/workspace.ts";

const LABELS = Array.from({ length: 12 }, (_, index) => `department_${index + 10}`);
const LEAD = "WHENEVER WE WANTED MORE WARM WATER WE WENT DOWN TO THE";

/** 499 right examples for each label, and then one wrong one. */
const rows = LABELS.flatMap((label, index) => [
  ...Array.from({ length: 499 }, () => `a plain request,${label},${label},0.9`),
  `${LEAD} harbour and back ${index},${label},${LABELS.at(index - 1)},0.8`,
]);

const files = {
  "requests.offdiag.json": '{ "examples": "requests.csv" }',
  "requests.csv": `text,gold,prediction,score\n${rows.join("\n")}\n`,
  "seven.offdiag.json": JSON.stringify({
    examples: "seven.csv",
    views: { strict: { thresholds: { seven: { department_10: 80 } } } },
  }),
  "seven.csv": `gold,prediction,score\n${LABELS.slice(0, 7)
    .map((label) => `${label},${label},0.9\n`.repeat(49))
    .join("")}`,
  "traced.offdiag.json":
    '{ "examples": "traced.csv", "models": { "m": { "predictions": "traced.csv", "features": "f.jsonl" } } }',
  "traced.csv": "id,text,gold,prediction\na,one,x,y\nb,two,y,y\nc,three,x,x\n",
  "f.jsonl": [..."abc"].map((id) => `{"id":"${id}","features":{"mentions_a_rather_long_thing":1}}\n`).join(""),
  "features.py": `${"\n".repeat(128)}def features(text):\n    return {"mentions_a_rather_long_thing": 1}\n`,
  "gold.xml": ["cause", "other"]
    .map((gold) => `<example EID="${gold[0]}" GOLD="${gold}"><Text>A text</Text></example>`)
    .join("\n"),
};

/** For each element, how many ends of its text (0, 1 or 2) are visible, and not covered or cut by another element. */
function countVisibleEnds(elements: Locator): Promise<number[]> {
  return elements.evaluateAll((all) =>
    all.map((element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      const { left, right, top, bottom } = range.getBoundingClientRect();
      return [left + 1, right - 1].filter((x) => element.contains(document.elementFromPoint(x, (top + bottom) / 2)))
        .length;
    }),
  );
}

describe("A window of 1366 × 768 with the Explorer open", () => {
  let editor: Editor;
  const selectTab = (name: string) => editor.getView().getByRole("tab", { name }).click();
  const closeEditors = () =>
    editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.closeAllEditors"));

  before(async () => {
    const directory = createWorkspace(prepareExample("documents"));
    writeFiles(directory, files);
    editor = await openEditor({ directory });
    await editor.resize(1366, 768);
    await editor.open("requests.offdiag.json");
  });
  after(() => editor?.close());

  it("shows each count of the Thresholds matrix whole or not at all, at any scroll position", async () => {
    await selectTab("Thresholds");
    await editor.getView().getByRole("slider").first().waitFor();
    const matrix = editor.getView().locator(".matrix");
    assert.ok(await matrix.evaluate(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth));
    await matrix.getByText(/predicted → 1–\d+ of 12/).waitFor();
    for (const left of [0, 7, 18, 45, 100, 9999]) {
      await matrix.evaluate(async (element, scrollLeft) => {
        element.scrollTo(scrollLeft, scrollLeft === 9999 ? 9999 : 0);
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      }, left);
      const ends = await countVisibleEnds(matrix.locator(".matrix-cell:not(.empty)"));
      assert.ok(ends.includes(2) && !ends.includes(1), `scrollLeft ${left}: ${ends}`);
    }
    const last = matrix.getByRole("gridcell", { name: "gold department_21, predicted department_21" });
    assert.deepEqual(await countVisibleEnds(last), [2]);
  });

  it("does not take 80 as the threshold of a confidence", async () => {
    const box = editor.getView().getByRole("textbox", { name: "Threshold of department_10" });
    await box.fill("80");
    await box.press("Enter");
    await editor.getView().getByRole("alert").getByText("such as 80%").waitFor();
    await box.blur();
    await waitUntil(async () => assert.equal(await box.inputValue(), ""));
    await editor.getView().getByRole("link", { name: "12 errors" }).waitFor();
  });

  it("keeps the searched word visible in the list and in the table", async () => {
    const filter = editor.getView().getByPlaceholder(/^Filter/);
    await filter.fill("word(harbour)");
    await filter.press("Enter");
    const inList = editor.getView().getByRole("listbox", { name: "Examples" }).locator(".line-sought").first();
    await waitUntil(async () => assert.deepEqual(await countVisibleEnds(inList), [2]));
    await selectTab("Examples");
    const inTable = editor.getView().locator(".table-row .line-sought").first();
    await waitUntil(async () => assert.deepEqual(await countVisibleEnds(inTable), [2]));
  });

  it("shows all 7 columns of a Thresholds matrix with long labels", async () => {
    await closeEditors();
    await editor.open("seven.offdiag.json");
    await selectTab("Thresholds");
    await editor.getView().getByRole("slider").first().waitFor();
    const cells = editor.getView().locator(".matrix .matrix-cell", { hasText: "49" });
    await waitUntil(async () => assert.deepEqual(await countVisibleEnds(cells), Array(7).fill(2)));
  });

  it("offers to discard a saved view's threshold of 80", async () => {
    await editor
      .getView()
      .getByRole("button", { name: /saved views/i })
      .click();
    await editor.selectQuickPickItem("strict");
    await editor.getView().getByRole("alert").getByText("For 80%, write 0.8").waitFor();
    await editor.getView().getByRole("link", { name: "Discard this view’s thresholds" }).click();
    await editor.getView().getByText("For 80%, write 0.8").first().waitFor({ state: "hidden" });
    await editor.getView().getByRole("slider").first().waitFor({ state: "hidden" });
    await editor.getView().getByRole("gridcell", { name: "gold department_10, predicted department_10" }).waitFor();
  });

  it("shows a source link whole beside a long feature name", async () => {
    await closeEditors();
    await editor.open("traced.offdiag.json");
    await selectTab("Features");
    const link = editor.getView().getByRole("table", { name: "Lines" }).getByRole("link", { name: "features.py:130" });
    await waitUntil(async () => assert.deepEqual(await countVisibleEnds(link), [2]));
  });

  it("shows the gold of XML that has no model", async () => {
    await closeEditors();
    await editor.analyze("gold.xml");
    await editor
      .getView()
      .getByRole("option", { name: /A text.*other/ })
      .waitFor();
    await editor.getView().getByRole("region", { name: "Document" }).getByTitle("gold cause").waitFor();
  });

  it("opens the documents example without a warning", async () => {
    await closeEditors();
    await editor.open("documents.offdiag.json");
    await editor.getView().getByRole("gridcell", { name: "gold Lincoln, predicted Lincoln" }).waitFor();
    assert.equal(await editor.getView().getByText("not UTF-8").count(), 0);
    assert.deepEqual(editor.getErrors(), []);
  });
});
