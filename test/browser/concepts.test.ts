import assert from "node:assert/strict";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";
import { writeFiles } from "../editor/workspace.ts";
import { obo } from "../unit/concepts/animals.ts";

const toJsonLines = (records: object[]) => records.map((record, id) => JSON.stringify({ id, ...record })).join("\n");
const files = {
  "e.offdiag.json": JSON.stringify({
    examples: "gold.jsonl",
    ontology: "animals.obo",
    models: { near: "near.jsonl", far: "far.jsonl" },
  }),
  "animals.obo": obo,
  "gold.jsonl": toJsonLines([
    { text: "The terrier is a dog that barks at owls.", gold: ["terrier", "owl"] },
    { text: "A cat", gold: ["cat"] },
  ]),
  "near.jsonl": toJsonLines([{ predicted: ["dog", "owl"] }, { predicted: ["cat"] }]),
  "far.jsonl": toJsonLines([{ predicted: ["cat"] }, { predicted: ["owl"] }]),
};

describe("The concepts view", () => {
  let editor: Editor;
  const getGraph = () => editor.getView().getByRole("img", { name: /^Graph of/ });
  const getNodeCentre = async (label: string) => {
    const shape = getGraph().locator(".concepts-node", { hasText: label }).locator("circle, path").first();
    const { x, y, width, height } = (await shape.boundingBox()) ?? assert.fail(`${label} is not drawn`);
    return { x: x + width / 2, y: y + height / 2 };
  };
  const dragFrom = async ({ x, y }: { x: number; y: number }, offset: number) => {
    const { mouse } = editor.page;
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + offset, y + offset, { steps: 3 });
    await mouse.up();
  };
  const assertNear = (actual: number, expected: number) =>
    assert.ok(Math.abs(actual - expected) < 2, `${actual} is not ${expected}`);

  before(async () => {
    editor = await openEditor({ directory: createWorkspace(files), width: 1440, height: 900 });
    await editor.open("e.offdiag.json");
  });
  after(() => editor?.close());

  it("ranks the models, and leads from a kind of miss to its graph, text and matches", async () => {
    const view = editor.getView();
    await view.getByText(/near leads far by .* which may be chance/).waitFor();
    await view.getByRole("link", { name: /^too general/ }).click();
    await view.getByRole("img", { name: "Graph of 3 concepts and 3 edges" }).waitFor();
    assert.deepEqual(await view.locator(".concepts-text mark").allTextContents(), ["terrier", "dog", "owls"]);
    await view.getByRole("link", { name: "Path from terrier to dog: 1.386" }).click();
    assert.deepEqual(await findAccessibilityViolations(view), []);
    await view.getByRole("button", { name: "Close the path" }).click();
  });

  it("gives an edge's similarity on hover, and its path on a click", async () => {
    const [from, to] = [await getNodeCentre("terrier"), await getNodeCentre("owl")];
    const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
    await editor.page.mouse.move(x, y);
    await editor.getView().getByRole("tooltip").getByText("0.288 terrier – owl").waitFor();
    await editor.page.mouse.click(x, y);
    const path = await editor.getView().getByRole("status", { name: "Path" }).textContent();
    assert.match(path ?? "", /^terrier ↗ dog ↗ mammal ↗ animal ↘ bird ↘ owl 5 steps/);
  });

  it("zooms at the pointer, pans, moves a node, and goes back to the same layout", async () => {
    const [dog, owl] = [await getNodeCentre("dog"), await getNodeCentre("owl")];
    await dragFrom(dog, 20);
    await waitUntil(async () => assertNear((await getNodeCentre("dog")).x, dog.x + 20));
    assertNear((await getNodeCentre("owl")).x, owl.x);

    const corner = (await getGraph().boundingBox()) ?? assert.fail();
    await dragFrom({ x: corner.x + 4, y: corner.y + 4 }, 15);
    await waitUntil(async () => assertNear((await getNodeCentre("owl")).y, owl.y + 15));

    const distance = Math.hypot(dog.x + 20 - owl.x, dog.y + 20 - owl.y);
    await editor.page.mouse.move(owl.x + 15, owl.y + 15);
    await editor.page.mouse.wheel(0, -100);
    await waitUntil(async () => {
      const [zoomedDog, zoomedOwl] = [await getNodeCentre("dog"), await getNodeCentre("owl")];
      assert.ok(Math.hypot(zoomedDog.x - zoomedOwl.x, zoomedDog.y - zoomedOwl.y) > 1.1 * distance);
      assertNear(zoomedOwl.x, owl.x + 15);
    });

    await editor.getView().getByRole("button", { name: "Reset the graph" }).click();
    await waitUntil(async () => assertNear((await getNodeCentre("dog")).x, dog.x));
  });

  it("thins the edges, follows a new run, and changes the similarity", async () => {
    const view = editor.getView();
    await view.getByRole("slider", { name: "Edges for each concept" }).fill("1");
    await view.getByRole("img", { name: "Graph of 3 concepts and 2 edges" }).waitFor();
    writeFiles(editor.directory, {
      "near.jsonl": toJsonLines([{ predicted: ["dog", "owl", "terrier"] }, { predicted: ["cat"] }]),
    });
    await view.getByText(/1 fixed/).waitFor();
    await view.getByRole("radio", { name: "Wu-Palmer" }).click();
    await view.getByText("Wu-Palmer best match").first().waitFor();
    assert.deepEqual(editor.getErrors(), []);
  });

  it("lists the errors of the model that is chosen in the ranking", async () => {
    const view = editor.getView();
    const examples = view.getByRole("listbox", { name: "Examples" }).getByRole("option");
    await view.getByRole("link", { name: "1 with errors" }).click();
    await waitUntil(async () => assert.equal(await examples.count(), 1));
    await view.getByRole("table", { name: "Ranking" }).getByRole("link", { name: "far" }).click();
    await waitUntil(async () => assert.equal(await examples.count(), 2));
  });

  it("shows the ranking's last column at 1366 × 768 with the Explorer open", async () => {
    await editor.resize(1366, 768);
    await editor.runCommand("View: Show Explorer");
    const ranking = editor.getView().getByRole("table", { name: "Ranking" });
    await waitUntil(async () =>
      assert.equal(await ranking.evaluate((table) => table.scrollWidth - (table.parentElement?.clientWidth ?? 0)), 0),
    );
  });
});
