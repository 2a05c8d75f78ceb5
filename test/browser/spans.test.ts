import assert from "node:assert/strict";
import {
  createWorkspace,
  type Editor,
  findAccessibilityViolations,
  openEditor,
  waitUntil,
  writeFiles,
} from "../editor/index.ts";
import { conllWithEachErrorKind } from "../unit/spans/support.ts";

const extractFeatures = (line: string) => (/^[A-Z]/.test(line) ? { capital: 1 } : { lower: 1 });

const files = {
  "test.conll": conllWithEachErrorKind,
  "features.jsonl": conllWithEachErrorKind
    .trim()
    .split("\n\n")
    .map((sentence) => JSON.stringify({ features: sentence.split("\n").map(extractFeatures) }))
    .join("\n"),
  "weights.csv": "feature,O,B-LOC,B-ORG\ncapital,-1,2,0.5\nlower,3,0,0\n",
  "features.py":
    'def features(word):\n    f = {}\n    f["lower"] = word.islower()\n    f["capital"] = word.istitle()\n    return f\n',
  "e.offdiag.json": JSON.stringify({
    examples: "test.conll",
    models: { m: { predictions: "test.conll", features: "features.jsonl", weights: "weights.csv" } },
  }),
};

describe("The spans view", () => {
  let editor: Editor;
  const getExampleOptions = () => editor.getView().getByRole("listbox", { name: "Examples" }).getByRole("option");
  const getErrorTable = () => editor.getView().getByRole("table", { name: "Errors in this sentence" });
  const waitForCursor = (file: string, line: number) =>
    waitUntil(async () => assert.deepEqual(await editor.getCursor(), { file, line }));

  before(async () => {
    editor = await openEditor({ directory: createWorkspace(files), width: 1440, height: 900 });
    await editor.open("e.offdiag.json");
  });
  after(() => editor?.close());

  it("steps to an error from the list", async () => {
    await getErrorTable().waitFor();
    await editor.getView().getByRole("listbox", { name: "Examples" }).press("e");
    await editor.getView().getByText("1 of 1 error").waitFor();
    assert.deepEqual(await editor.getView().locator(".chosen .spans-words").allTextContents(), ["Milan"]);
  });

  it("leads from a kind of error to its sentences", async () => {
    await editor
      .getView()
      .getByRole("list", { name: "Errors by kind" })
      .getByRole("link", { name: /missed 1\s*\+16\.4/ })
      .click();
    await waitUntil(async () =>
      assert.match((await getExampleOptions().allTextContents()).join("|"), /^near Bath[^|]*$/),
    );
  });

  it("opens a sentence from the matrix, with gold above the text and the prediction below", async () => {
    const view = editor.getView();
    await view.getByRole("gridcell", { name: "gold ORG, predicted LOC: 1 span" }).click();
    await getErrorTable()
      .getByRole("row", { name: /wrong type Milan ORG Milan LOC/ })
      .waitFor();
    assert.equal(await getExampleOptions().count(), 1);
    const [gold, word, predicted] = await Promise.all(
      [
        view.getByRole("link", { name: "gold ORG, wrong type" }),
        view.getByRole("button", { name: "Milan" }),
        view.getByRole("link", { name: "predicted LOC, wrong type" }),
      ].map(async (part) => (await part.boundingBox())?.y ?? Number.NaN),
    );
    assert.ok(gold < word && word < predicted);
    assert.deepEqual(await findAccessibilityViolations(view), []);
  });

  it("lists a token's features, and opens the line of the strongest, which has its lens", async () => {
    await editor.getView().getByRole("button", { name: "Milan" }).click();
    await waitForCursor("features.py", 4);
    await editor
      .getView()
      .getByRole("row", { name: /capital \+1\.500/ })
      .waitFor();
    await editor.page.locator(".codelens-decoration a", { hasText: "fires on 9 tokens · 5 errors" }).waitFor();
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
  });

  it("goes from an error to its line in the file", async () => {
    await getErrorTable().getByRole("link", { name: "test.conll:5" }).click();
    await waitForCursor("test.conll", 5);
  });

  it("counts the spans that a new run fixed", async () => {
    writeFiles(editor.directory, { "test.conll": conllWithEachErrorKind.replace("B-ORG B-LOC", "B-ORG B-ORG") });
    await editor
      .getView()
      .getByRole("link", { name: /^1 (span )?fixed/ })
      .first()
      .waitFor();
    assert.deepEqual(editor.getErrors(), []);
  });
});
