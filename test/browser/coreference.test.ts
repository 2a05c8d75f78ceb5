import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";
import { formatConll } from "../unit/coreference/files.ts";

const filler = "\nNothing happened .".repeat(300);
const gold = `[1 Ann] met [2 Eve] at [3 noon] .\n[1 She] waved , and [2 she] smiled at [1 her] .${filler}\n[2 Eve] left .\nIt was true , too , of her father 's house .\nHer father 's dog stayed .`;
const prediction = gold.replace("[2 she]", "[1 she]").replace("[1 her]", "her").replace("\n[2 Eve] left", "\nEve left");
const other = formatConll("[1 Bo] saw [1 his] heron .", "river");

describe("The coreference view", () => {
  let editor: Editor;
  const getTextPane = () => editor.getView().getByRole("group", { name: "Text" });
  const getMention = (word: string) =>
    getTextPane()
      .locator("[data-key]", { hasText: new RegExp(`^${word}`) })
      .first();
  const expectTexts = (selector: string, expected: string[]) =>
    waitUntil(async () => assert.deepEqual(await getTextPane().locator(selector).allTextContents(), expected));
  const getMentionStyle = (word: string) =>
    getMention(word).evaluate((element) => {
      const { boxShadow, outlineStyle } = getComputedStyle(element);
      return { shadow: boxShadow !== "none", box: outlineStyle !== "none" };
    });

  before(async () => {
    const files = {
      "gold.conll": other + formatConll(gold),
      "guess.conll": formatConll(prediction) + other,
      "perfect.conll": formatConll(gold) + other,
      "e.offdiag.json":
        '{ "examples": "gold.conll", "models": { "guess": "guess.conll", "perfect": "perfect.conll" } }',
    };
    editor = await openEditor({ directory: createWorkspace(files) });
    await editor.open("e.offdiag.json");
  });
  after(() => editor?.close());

  it("opens the worst document, with its errors underlined", async () => {
    await getMention("Ann").waitFor();
    await expectTexts("[data-fault]", ["she2→1", "her1"]);
    await editor
      .getView()
      .getByRole("option", { name: /river_0.*Bo saw.*100\.0/ })
      .waitFor();
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
  });

  it("shows what is right, wrongly added and omitted, and moves nothing", async () => {
    const before = await getMention("her").boundingBox();
    await getMention("Ann").click();
    await expectTexts('[data-state="right"]', ["Ann1", "She1"]);
    await expectTexts('[data-state="added"]', ["she2→1"]);
    await expectTexts('[data-state="omitted"]', ["her1"]);
    assert.deepEqual(await Promise.all(["She", "she", "her", "Eve"].map(getMentionStyle)), [
      { shadow: true, box: true },
      { shadow: false, box: true },
      { shadow: true, box: false },
      { shadow: false, box: false },
    ]);
    assert.deepEqual(await getMention("her").boundingBox(), before);
  });

  it("returns on a second click, a click elsewhere or Escape", async () => {
    const actions = [
      () => getMention("Ann").click(),
      () => getTextPane().getByText("Nothing").first().click(),
      () => getTextPane().press("Escape"),
    ];
    for (const action of actions) {
      await action();
      await expectTexts("[data-state]", []);
      await getMention("Ann").click();
      await expectTexts("[aria-current]", ["Ann1"]);
    }
  });

  it("steps through errors, including those outside the viewport", async () => {
    for (const expected of ["she2→1", "her1", "Eve2"]) {
      await getTextPane().press("e");
      await expectTexts("[aria-current]", [expected]);
    }
    await getTextPane().getByText("left.").waitFor();
    assert.equal(await editor.getView().locator('.coreference-marks [data-state="right"]').count(), 1);
  });

  it("opens an error's instance in the text", async () => {
    await editor
      .getView()
      .getByRole("row", { name: /conflated/ })
      .getByRole("link")
      .first()
      .click();
    await editor
      .getView()
      .getByRole("link", { name: /joined to “Ann”/ })
      .click();
    await expectTexts("[aria-current]", ["she2→1"]);
  });

  it("drops singletons by a switch", async () => {
    await editor.getView().getByRole("checkbox", { name: "Keep singletons" }).click();
    await getMention("noon").waitFor({ state: "detached" });
    assert.equal(JSON.parse(readFileSync(join(editor.directory, "e.offdiag.json"), "utf8")).singletons, false);
  });

  it("shows two systems on one document", async () => {
    await editor.getView().getByRole("combobox", { name: "Second system" }).click();
    await editor.getView().getByRole("option", { name: "Beside perfect" }).click();
    await expectTexts('[data-system="perfect"] [data-state="right"]', ["Eve2", "she2"]);
    await getTextPane().press("Escape");
  });

  it("searches documents by title and text", async () => {
    const view = editor.getView();
    await view.getByRole("button", { name: "List all examples" }).click();
    await view.getByRole("tab", { name: "Documents" }).click();
    await view
      .getByRole("listbox", { name: "Documents" })
      .getByRole("option", { name: /story_0/, selected: true })
      .waitFor();
    for (const [typed, expected] of [
      ["HERON", ["river_0"]],
      ["stor", ["story_0"]],
      ["", ["story_0", "river_0"]],
    ] as const) {
      await view.getByRole("searchbox", { name: "Search titles and text" }).fill(typed);
      await waitUntil(async () =>
        assert.deepEqual(await view.locator("[role=option] .coreference-title").allTextContents(), expected),
      );
    }
    assert.deepEqual(await findAccessibilityViolations(view), []);
  });

  it("finds text as it is displayed, with a snippet, and scrolls to each marked match", async () => {
    const view = editor.getView();
    const searchBox = view.getByRole("searchbox", { name: "Search titles and text" });
    const expectCurrentMatch = (expected: string, sentence: RegExp) =>
      waitUntil(async () => {
        const marks = getTextPane().locator('[data-system="guess"] mark.current');
        assert.equal((await marks.allTextContents()).join(""), expected);
        assert.match(await marks.first().locator("xpath=ancestor::p").innerText(), sentence);
        const [mark, pane] = [await marks.first().boundingBox(), await getTextPane().boundingBox()];
        assert.ok(mark && pane && mark.y >= pane.y && mark.y + mark.height <= pane.y + pane.height);
      });
    await searchBox.fill("heron");
    await expectCurrentMatch("heron", /^Bo/);
    await searchBox.fill("it was true, too");
    await expectCurrentMatch("It was true, too", /house/);
    await searchBox.fill("father's");
    await view.getByRole("option", { name: /story_0.*of her father's house.*2 matches/ }).waitFor();
    await expectCurrentMatch("father's", /house/);
    await view.getByRole("button", { name: "Next match" }).click();
    await expectCurrentMatch("father's", /dog/);
    assert.deepEqual(await findAccessibilityViolations(view), []);
    await searchBox.fill("Ann met");
    await expectCurrentMatch("Ann met", /noon/);
    await searchBox.fill("");
  });

  it("shows every score at 1366 × 768 with the Explorer open", async () => {
    const view = editor.getView();
    await editor.resize(1366, 768);
    await editor.runCommand("View: Show Explorer");
    await view.getByRole("tab", { name: "Overview" }).click();
    await view.getByRole("button", { name: "Scores" }).click();
    await waitUntil(async () => {
      const overflows = await view
        .locator(".coreference-scores")
        .evaluateAll((elements) => elements.map(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth));
      assert.deepEqual(overflows, [0, 0, 0]);
    });
    await view.getByRole("button", { name: "Scores" }).click();
  });

  it("goes from an error to its line in the file", async () => {
    await getMention("she").click();
    await getTextPane().press("Enter");
    assert.deepEqual(await editor.getCursor(), { file: "guess.conll", line: 13 });
    assert.deepEqual(editor.getErrors(), []);
  });
});
