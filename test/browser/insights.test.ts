import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";

/** 200 tickets, of which the first 20 are wrong, ever less surely. The first 25 came by phone. */
const tickets = Array.from({ length: 200 }, (_, row) => {
  const gold = row % 2 ? "urgent" : "routine";
  const goldScore = row < 20 ? 0.01 + row / 200 : 0.9;
  const urgent = (row % 2 ? goldScore : 1 - goldScore).toFixed(3);
  return `t${row},ticket ${100 + row},${row < 25 ? "phone" : "mail"},${gold},${urgent}\n`;
});

describe("Insights and the review", () => {
  let editor: Editor;
  const getNotesPath = () => join(editor.directory, "tickets.offdiag-notes");
  const readNotes = () => readFileSync(getNotesPath(), "utf8").replaceAll(/,"idColumn":"id","inputs":"[^"]+"/g, "");
  const getTable = (name: string) => editor.getView().getByRole("table", { name });
  const getHeadline = () => editor.getView().getByRole("region", { name: "Headline metrics" });
  const getReview = () => editor.getView().getByRole("region", { name: "Review" });

  before(async () => {
    const directory = createWorkspace({
      "tickets.offdiag.json": '{ "examples": "tickets.csv" }',
      "tickets.csv": `id,text,channel,gold,prob_urgent\n${tickets.join("")}`,
    });
    editor = await openEditor({ directory });
    await editor.open("tickets.offdiag.json");
    await editor.getView().getByRole("tab", { name: "Insights" }).click();
  });
  after(() => editor?.close());

  it("lists a weak slice's examples", async () => {
    await getTable("Weak slices").getByRole("link", { name: "channel = phone" }).click();
    await editor.getView().getByRole("region", { name: "list of examples" }).getByText("25 examples").waitFor();
  });

  it("takes a review from the keyboard, at full speed", async () => {
    await editor.getView().getByRole("listbox", { name: "Likely mislabelled" }).getByRole("option").first().click();
    await editor.page.keyboard.type("aktnegation\n");
    await getReview().getByRole("link", { name: "negation" }).waitFor();
    await editor.page.keyboard.type("nA joke, surely\ncurg\n");
    const lines = [
      '{"offdiagNotes":2}',
      '{"id":"t0","label":"urgent","was":"routine"}',
      '{"id":"t1","label":"urgent","was":"urgent"}',
      '{"id":"t2","label":"urgent","was":"routine","tags":["negation"],"note":"A joke, surely"}',
    ];
    await waitUntil(() => assert.equal(readNotes(), `${lines.join("\n")}\n`));
    await getTable("Tags").getByRole("row", { name: "negation 1 1" }).waitFor();

    await editor.page.keyboard.press("c");
    await getReview().getByRole("option", { name: "routine" }).waitFor();
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
    await editor.page.keyboard.press("Escape");
  });

  it("shows the metrics with and without the corrections", async () => {
    await getHeadline().getByText("accuracy 91.0 with them").waitFor();
    await getHeadline().getByRole("checkbox", { name: "Apply 2 corrections" }).click();
    await getHeadline()
      .getByText(/accuracy 90.0 without them.*flatters/)
      .waitFor();
    await getHeadline().getByRole("link", { name: "18 errors" }).waitFor();
    await getHeadline().getByRole("checkbox").click();
  });

  it("follows a change that git makes, and shows a merge conflict", async () => {
    const resolved = `${readNotes()}{"id":"t9","tags":["sarcasm"]}\n`;
    writeFileSync(getNotesPath(), `${resolved}<<<<<<< HEAD\n`);
    await getReview()
      .getByText(/line 6: this is a merge conflict/)
      .waitFor();
    writeFileSync(getNotesPath(), resolved);
    await getTable("Tags").getByRole("link", { name: "sarcasm" }).waitFor();
    assert.deepEqual(editor.getErrors(), []);
  });
});
