import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Editor, findAccessibilityViolations, openBrowser, openEditor, waitUntil } from "../editor/index.ts";
import { createReviewsWorkspace } from "./reviews.ts";

describe("Sharing", () => {
  let editor: Editor;
  const getButton = (name: string) => editor.getView().getByRole("button", { name, exact: true });
  const readText = (file: string) => readFileSync(join(editor.directory, file), "utf8");
  const submitQuickInput = async (text: string) => {
    await editor.page.locator(".quick-input-box input").fill(text);
    await editor.page.keyboard.press("Enter");
  };
  const waitForReview = () =>
    waitUntil(() =>
      editor.getView().getByRole("region", { name: "Document" }).getByText("r199").waitFor({ timeout: 1000 }),
    );

  before(async () => {
    const constantPredictions = `id,prediction\n${Array.from({ length: 200 }, (_, row) => `r${row},pos\n`).join("")}`;
    editor = await openEditor({
      directory: createReviewsWorkspace({ "always.csv": constantPredictions, "other.csv": constantPredictions }),
      width: 1500,
    });
    await editor.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await editor.open("reviews.offdiag.json");
    await editor.getView().getByRole("gridcell", { name: "gold pos, predicted neg" }).click();
    await editor.getView().getByRole("option", { name: "loved" }).click();
  });
  after(() => editor?.close());

  it("saves a view in the experiment file, keeping its comments, and returns to it", async () => {
    await getButton("Saved views").click();
    await editor.selectQuickPickItem("Save this view");
    await editor.page.getByText("colleagues get it through git").waitFor();
    await submitQuickInput("irony");
    await waitUntil(() =>
      assert.match(readText("reviews.offdiag.json"), /^\/\/ Sentiment\..*"irony": \{.*"example": "r199"/s),
    );
    await editor.getView().getByRole("gridcell", { name: "gold neg, predicted pos" }).click();
    await waitUntil(async () => {
      await getButton("Saved views").click();
      await editor.page.locator(".quick-input-list").getByText("irony").click({ timeout: 1000 });
    });
    await waitForReview();
  });

  it("copies a link that reopens the view, and follows none out of the workspace", async () => {
    await getButton("Share").click();
    await editor.selectQuickPickItem("Copy link");
    const link = await waitUntil(async () => {
      const copied = await editor.evaluate(({ env }) => env.clipboard.readText());
      assert.match(copied, /^vscode:\/\/offdiag\.offdiag\/view\?[\w-]+$/);
      return copied;
    });
    await editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.closeAllEditors"));
    const openLink = async (text: string) => {
      await editor.runCommand("Offdiag: Open Link");
      await editor.page.getByText("Open a link to a view").waitFor();
      await submitQuickInput(text);
    };
    await openLink(
      link.replace(/\?.*/, `?${Buffer.from('{"files":["../workspace/../../x.csv"],"view":{}}').toString("base64url")}`),
    );
    await editor.page.locator(".notifications-toasts").getByText("not in this workspace").waitFor();
    await openLink(link);
    await waitForReview();
  });

  it("adds a model that is picked, or dropped on the experiment", async () => {
    await getButton("Add model").click();
    await editor.selectQuickPickItem("always.csv");
    await editor.getView().getByRole("combobox", { name: "Model" }).waitFor();
    await editor.evaluate(({ commands }) =>
      commands.executeCommand("vscode.moveViews", {
        viewIds: ["offdiag.experiments"],
        destinationId: "workbench.view.explorer",
      }),
    );
    const target = editor.page.getByRole("tree", { name: "Experiments" }).getByRole("treeitem", { name: /reviews/ });
    await editor.page.getByRole("treeitem", { name: "other.csv" }).dragTo(target);
    await waitUntil(() =>
      assert.match(readText("reviews.offdiag.json"), /"always": "always\.csv",\s+"other": "other\.csv"/),
    );
  });

  it("exports a report that works in a plain browser, and makes no network request", async () => {
    await getButton("Share").click();
    await editor.selectQuickPickItem("Export report");
    await editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    const file = join(editor.directory, "reviews-report.html");
    await waitUntil(() => assert.ok(existsSync(file)));

    const { page, errors, close } = await openBrowser({});
    try {
      const requests: string[] = [];
      page.on("request", (request) => request.url().startsWith("data:") || requests.push(request.url()));
      await page.goto(pathToFileURL(file).href);
      await page.getByText("This report embeds all 200 examples.").waitFor();
      await page.getByRole("gridcell", { name: "gold neg, predicted pos: 12 examples" }).click();
      await page.getByRole("option", { name: "onerror" }).click();
      await page.locator(".document-text .for", { hasText: "good" }).waitFor();
      await page.getByText("features.mjs:4").first().waitFor();
      assert.deepEqual(await findAccessibilityViolations(page), []);
      await page.getByRole("combobox", { name: "Model" }).press("ArrowDown");
      await page.getByRole("gridcell", { name: "gold neg, predicted pos: 12 examples" }).waitFor({ state: "detached" });
      assert.equal(await page.getByText("not in the report").count(), 0);
      assert.deepEqual([requests, errors], [[pathToFileURL(file).href], []]);
    } finally {
      await close();
    }
  });
});
