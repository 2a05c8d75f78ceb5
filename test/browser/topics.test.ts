import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";
import { createSyntheticRows } from "../unit/topics/synthetic-corpus.ts";

describe("The Topics tab", () => {
  let editor: Editor;
  const toJsonLines = (rows: object[]) => rows.map((row) => JSON.stringify(row)).join("\n");
  const getByRole = (kind: any, name: string | RegExp) => editor.getView().getByRole(kind, { name });
  const getLayerNames = () =>
    editor
      .getView()
      .locator(".topics-layer")
      .evaluateAll((all) => all.map((each) => each.getAttribute("data-layer")).sort());
  const getExampleOptions = () => getByRole("listbox", "Examples").getByRole("option");
  const selectOption = async (label: string, name: string) => {
    await getByRole("combobox", label).click();
    await getByRole("combobox", label).getByRole("option", { name, exact: true }).click();
  };
  const getSnowLayer = () => editor.getView().locator(".topics-layer", { hasText: /snow|frost|glacier|blizzard/ });

  before(async () => {
    const directory = createWorkspace({
      "texts.jsonl": toJsonLines(createSyntheticRows()),
      "a.offdiag.json": JSON.stringify({ examples: "texts.jsonl", topics: { count: 4 } }),
      "undated.jsonl": toJsonLines(createSyntheticRows().map(({ text }) => ({ text }))),
    });
    editor = await openEditor({ directory, width: 1500, height: 940 });
    await editor.open("a.offdiag.json");
    await getByRole("tab", "Topics").click();
    await getSnowLayer().waitFor();
  });
  after(() => editor?.close());

  it("sets every word inside its layer", async () => {
    const { words, spilled } = await editor
      .getView()
      .locator(".topics-stream svg")
      .evaluate((svg) => {
        const texts = [...svg.querySelectorAll<SVGTextElement>(".topics-layer text")];
        const outside = texts.filter((text) => {
          const { x, y, width, height } = text.getBBox();
          const segment = text.parentElement?.querySelector("path") as SVGPathElement;
          return [x, x + width].some((end) =>
            [0.2, 0.8].some((part) => !segment.isPointInFill(new DOMPoint(end, y + part * height))),
          );
        });
        return { words: texts.length, spilled: outside.map((text) => text.textContent) };
      });
    assert.ok(words > 30, `${words} words`);
    assert.deepEqual(spilled, []);
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
  });

  it("leads from a layer to a keyword to a document", async () => {
    await getSnowLayer().locator(".topics-segment").first().dispatchEvent("click");
    await getByRole("region", "Expanded layer").waitFor();
    const word = getSnowLayer()
      .getByRole("link", { name: /^glacier:/ })
      .first();
    await word.hover();
    await editor
      .getView()
      .getByRole("tooltip")
      .getByText(/\d+ words?, /)
      .waitFor();
    await word.click();
    await getExampleOptions().nth(1).locator("mark", { hasText: "glacier" }).click();
    await waitUntil(async () => assert.match(await editor.getView().locator(".document-text").innerText(), /glacier/));
  });

  it("splits the layer by a field, beside another field's keywords", async () => {
    await selectOption("Split by", "Split by side");
    await selectOption("Another field's keywords", "Keywords of place");
    await waitUntil(async () => assert.deepEqual(await getLayerNames(), ["north", "south"]));
    await getByRole("table", "Keywords by side")
      .getByRole("row", { name: /^south.*penguin/ })
      .waitFor();
    await getByRole("table", "Keywords by period").getByRole("link", { name: /^hill/ }).first().waitFor();
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
    await getByRole("button", "Collapse the layer").press("Escape");
    await getByRole("list", "Legend").locator('[aria-expanded="false"]:focus').waitFor();
  });

  it("zooms by dragging, and searches", async () => {
    const getAxisText = () => editor.getView().locator(".topics-axis").textContent();
    const fullAxisText = await getAxisText();
    const stream = editor.getView().locator(".topics-stream");
    const { x, y, width } = (await stream.boundingBox()) ?? assert.fail();
    await editor.page.mouse.move(x + 0.1 * width, y + 150);
    await editor.page.mouse.down();
    await editor.page.mouse.move(x + 0.3 * width, y + 150, { steps: 5 });
    await editor.page.mouse.up();
    await waitUntil(async () => assert.notEqual(await getAxisText(), fullAxisText));
    assert.equal(await getByRole("region", "Expanded layer").count(), 0);
    await stream.press("0");
    await waitUntil(async () => assert.equal(await getAxisText(), fullAxisText));

    const search = async (text: string) => {
      await getByRole("searchbox", "Search the texts").fill(text);
      await getByRole("searchbox", "Search the texts").press("Enter");
    };
    await search("Polar bear");
    await waitUntil(async () =>
      assert.doesNotMatch((await stream.locator("svg").textContent()) ?? "", /penguin|dough/),
    );
    assert.equal(await editor.getView().locator(".topics-search:focus").inputValue(), "Polar bear");
    await getByRole("searchbox", "Search the texts").clear();
    await stream.locator("text", { hasText: "dough" }).first().waitFor();
  });

  it("lists a search's matches after a keyword click, and keeps the box when nothing matches", async () => {
    const searchBox = getByRole("searchbox", "Search the texts");
    const submitSearch = async (text: string) => {
      await searchBox.fill(text);
      await searchBox.press("Enter");
    };
    await getSnowLayer()
      .getByRole("link", { name: /^glacier:/ })
      .first()
      .click();
    await getExampleOptions().first().locator("mark", { hasText: "glacier" }).waitFor();
    await submitSearch("yeast");
    await getExampleOptions().first().locator("mark", { hasText: "yeast" }).waitFor();

    // "east" occurs only inside "yeast".
    await submitSearch("east");
    await getByRole("link", "Clear the filter").waitFor();
    assert.equal(await editor.getView().locator(".topics-search:focus").inputValue(), "east");
    await searchBox.clear();
    await getSnowLayer().waitFor();
  });

  it("counts only the zoomed period in a split", async () => {
    const region = getByRole("region", "Expanded layer");
    const getCounts = async () => {
      const layerCount = Number.parseInt(await region.locator(".toolbar").getByRole("link").innerText(), 10);
      const groupCounts = await getByRole("table", "Keywords by side")
        .locator("td.number")
        .filter({ hasNotText: "%" })
        .allInnerTexts();
      return { layerCount, groupTotal: groupCounts.reduce((total, count) => total + Number(count), 0) };
    };
    await getSnowLayer().locator(".topics-segment").first().dispatchEvent("click");
    await waitUntil(async () => assert.deepEqual(await getCounts(), { layerCount: 300, groupTotal: 300 }));
    await editor.getView().locator(".topics-stream").press("+");
    await waitUntil(async () => {
      const { layerCount, groupTotal } = await getCounts();
      assert.ok(layerCount > 0 && layerCount < 300);
      assert.equal(groupTotal, layerCount);
    });
    await editor.getView().locator(".topics-stream").press("0");
    await getByRole("button", "Collapse the layer").click();
  });

  it("renames a topic in the experiment file, and hides it", async () => {
    const name = await getSnowLayer().getAttribute("data-layer");
    await getByRole("button", `Rename ${name}`).press("Enter");
    await editor.page.keyboard.type("winter\n");
    await waitUntil(async () => assert.ok((await getLayerNames()).includes("winter")));
    assert.equal(await editor.getView().locator(":focus").textContent(), "winter");
    assert.match(readFileSync(join(editor.directory, "a.offdiag.json"), "utf8"), /"winter"/);
    await getByRole("checkbox", "Show winter").click();
    await waitUntil(async () => assert.equal((await getLayerNames()).length, 3));
  });

  it("shows the model's errors, as shade and as layers", async () => {
    await getByRole("checkbox", "Shade by error rate").click();
    await getByRole("list", "Legend")
      .getByRole("link", { name: /^[45]\d\.\d%$/ })
      .waitFor();
    await selectOption("Layers", "right or wrong");
    await waitUntil(async () => assert.deepEqual(await getLayerNames(), ["right", "wrong"]));
  });

  it("lists the topics of a table with no time", async () => {
    await editor.analyze("undated.jsonl");
    await getByRole("table", "Keywords by topic").getByRole("link", { name: "yeast" }).first().waitFor();
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
    assert.deepEqual(editor.getErrors(), []);
  });
});
