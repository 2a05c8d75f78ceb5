import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openBrowser, waitUntil } from "../editor/index.ts";
import { markedExperiments } from "../unit/sharing/marked-experiments.ts";
import { openExperiment } from "../unit/support.ts";

describe("An exported report", () => {
  const rows = Array.from({ length: 12 }, (_, index) => ({
    marker: ["zqaaz", "zqbbz", "zqccz"][index % 3],
    isCorrect: index % 4 === 0,
    isMissing: false,
  }));
  let browser: Awaited<ReturnType<typeof openBrowser>>;
  before(async () => {
    browser = await openBrowser({ width: 1366, height: 768 });
  });
  after(() => browser?.close());

  for (const [task, createFiles] of Object.entries(markedExperiments)) {
    it(`shows its scope and its first tab, with and without examples, for ${task}`, async () => {
      const { sendRequest, directory } = await openExperiment(createFiles(rows));
      const { page, errors } = browser;
      for (const examples of [undefined, 0]) {
        const file = join(directory, `report-${examples}.html`);
        await sendRequest("exportReport", { file, examples }, { filter: "NOT text ~ zqccz" });
        await page.goto(pathToFileURL(file).href);
        await page
          .getByRole("region", { name: "Headline metrics" })
          .getByText(/^Filtered to 8 of 12/)
          .waitFor();
        await waitUntil(async () => assert.match(await page.getByRole("tabpanel").innerText(), /\d/));
        if (examples === 0) await page.getByText("This report has figures only").waitFor();
        else
          await page
            .getByRole("region", { name: "Document" })
            .getByText(/zq(aa|bb)z/)
            .first()
            .waitFor();
        assert.equal(await page.getByText(/not in the report|could not be computed/).count(), 0);
        assert.deepEqual(errors, []);
      }
    });
  }
});
