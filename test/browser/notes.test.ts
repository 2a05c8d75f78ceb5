import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createWorkspace, type Editor, findAccessibilityViolations, openEditor, waitUntil } from "../editor/index.ts";

/** 60 tickets without ids, of which the first 6 are wrong, ever less surely. */
const tickets = Array.from({ length: 60 }, (_, row) => {
  const goldScore = row < 6 ? 0.01 + row / 100 : 0.9;
  return `ticket ${100 + row},${row % 2 ? "urgent" : "routine"},${(row % 2 ? goldScore : 1 - goldScore).toFixed(2)}\n`;
});
const toCsv = (rows: string[]) => `text,gold,prob_urgent\n${rows.join("")}`;

describe("Notes on a file without ids", () => {
  let editor: Editor;
  const getPath = (name: string) => join(editor.directory, name);
  const readNotes = () => readFileSync(getPath("tickets.csv.offdiag-notes"), "utf8");
  const getReview = () => editor.getView().getByRole("region", { name: "Review" });
  const getListItem = (name: string) =>
    editor.getView().getByRole("listbox", { name: "Examples" }).getByRole("option", { name });
  const typeIn = async (button: string, text: string) => {
    await getReview()
      .getByRole("button", { name: new RegExp(`^. ${button}$`) })
      .click();
    await editor.page.keyboard.type(text);
  };

  before(async () => {
    const directory = createWorkspace({
      "tickets.csv": toCsv(tickets),
      "tickets.offdiag-notes": '{"offdiagNotes":1}\n{"id":"3","tags":["old"]}\n{"id":"4","note":"soon removed"}\n',
    });
    editor = await openEditor({ directory });
    await editor.resize(1366, 768);
    await editor.analyze("tickets.csv");
    await editor.getView().getByRole("tab", { name: "Insights" }).click();
  });
  after(() => editor?.close());

  it("are migrated on opening", async () => {
    await waitUntil(() => assert.match(readNotes(), /^\{"offdiagNotes":2\}\n\{"inputs"/));
    await waitUntil(() => assert.ok(!existsSync(getPath("tickets.offdiag-notes"))));
  });

  it("accept the suspect on show before any is clicked", async () => {
    await editor.getView().getByRole("button", { name: "Accept the suggestion" }).click();
    await waitUntil(() => assert.match(readNotes(), /"label":"urgent","was":"routine"/));
  });

  it("keep a typed tag on clicking away, and on opening another example", async () => {
    await getListItem("ticket 101").click();
    await typeIn("Tag", "clicked away");
    await editor.getView().getByText("Tags and notes", { exact: true }).click();
    await getReview().getByRole("link", { name: "clicked away" }).waitFor();
    await typeIn("Tag", "moved on");
    await getListItem("ticket 102").click();
    await waitUntil(() => assert.match(readNotes(), /"tags":\["clicked away","moved on"\]/));
  });

  it("keep the typed text when the save fails, until it is saved again", async () => {
    const valid = readNotes();
    await typeIn("Note", "worth keeping");
    writeFileSync(getPath("tickets.csv.offdiag-notes"), `${valid}<<<<<<< HEAD\n`);
    await getListItem("ticket 101").click();
    await getReview().getByText("worth keeping").waitFor();
    writeFileSync(getPath("tickets.csv.offdiag-notes"), valid);
    await getReview().getByRole("link", { name: "Save again" }).click();
    await getListItem("ticket 102").click();
    await waitUntil(() => assert.match(readNotes(), /"note":"worth keeping"/));
    await getReview().getByText("worth keeping", { exact: true }).waitFor();
  });

  it("stay open on their example when the rows are reordered during typing", async () => {
    await getListItem("ticket 105").click();
    await typeIn("Note", "before");
    await getReview().getByRole("textbox").waitFor();
    writeFileSync(getPath("tickets.csv"), toCsv(tickets.toReversed()));
    const pane = editor.getView().getByRole("region", { name: "Document" });
    await pane.getByText("54", { exact: true }).waitFor();
    await waitUntil(async () => assert.match(await pane.innerText(), /ticket 105/));
    await editor.page.keyboard.type(" and after");
    await editor.page.keyboard.press("Enter");
    await waitUntil(() => assert.match(readNotes(), /"note":"before and after"/));
    await getReview().getByText("before and after", { exact: true }).waitFor();
  });

  it("follow reordered rows, and are listed as detached when their row is removed", async () => {
    writeFileSync(getPath("tickets.csv"), toCsv(tickets.toSpliced(4, 1).toReversed()));
    await editor.getView().getByRole("table", { name: "Detached notes" }).getByText("soon removed").waitFor();
    await editor.getView().getByRole("table", { name: "Tags" }).getByRole("row", { name: "old 1 1" }).waitFor();
    assert.deepEqual(await findAccessibilityViolations(editor.getView()), []);
    await editor.getView().getByRole("tab", { name: "Examples" }).click();
    await editor.getView().getByRole("button", { name: "Sort by tags" }).click();
    await editor
      .getView()
      .getByRole("row", { name: /ticket 101.*clicked away, moved on/ })
      .waitFor();
  });

  it("follow their file when it is renamed in the editor", async () => {
    const notes = readNotes();
    await editor.evaluate(
      async ({ workspace, WorkspaceEdit, Uri }, [oldPath, newPath]) => {
        const edit = new WorkspaceEdit();
        edit.renameFile(Uri.file(oldPath), Uri.file(newPath));
        await workspace.applyEdit(edit);
      },
      [getPath("tickets.csv"), getPath("archive/january.csv")],
    );
    await waitUntil(() => assert.equal(readFileSync(getPath("archive/january.csv.offdiag-notes"), "utf8"), notes));
    assert.deepEqual(editor.getErrors(), []);
  });
});
