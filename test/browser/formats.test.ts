import { zstdCompressSync } from "node:zlib";
import { tableFromArrays, tableToIPC } from "@uwdata/flechette";
import { strToU8, zipSync } from "fflate";
import { createWorkspace, type Editor, openEditor, waitUntil } from "../editor/index.ts";
import { readFixture } from "../unit/reading/fixtures/read-fixture.ts";

const label = ["cat", "dog", "cat", "dog"];
const prediction = ["cat", "dog", "dog", "dog"];
const lines = ["label,prediction\n", ...label.map((gold, row) => `${gold},${prediction[row]}\n`)];
const frames = Buffer.concat(lines.map((line) => zstdCompressSync(line)));
// The zip library decompresses an entry of this size in a worker thread, from its own bundled code.
const padding = strToU8(`<padding>${" ".repeat(2e6)}</padding>`);

const files = {
  ...readFixture("dataset.zip"),
  ...readFixture("delta.zip"),
  ...readFixture("sheets.xlsx"),
  "results.xlsx": zipSync({ ...readFixture("titled.xlsx", { unzip: true }), "padding.xml": padding }),
  "results.arrow": tableToIPC(tableFromArrays({ label, prediction }), {}) as Uint8Array,
  "frames.csv.zst": frames,
  "truncated.csv.zst": frames.subarray(0, -3),
  "utf-16.txt": Buffer.from(`\uFEFF${lines.join("")}`, "utf16le"),
};

describe("Formats on the editor's Node", () => {
  let editor: Editor;

  before(async () => {
    editor = await openEditor({ directory: createWorkspace(files) });
  });
  afterEach(() => editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.closeAllEditors")));
  after(() => editor?.close());

  for (const path of ["results.xlsx", "results.arrow", "frames.csv.zst", "utf-16.txt", "delta"]) {
    it(`opens ${path} from the Explorer's menu`, async () => {
      await editor.analyze(path);
      const name = "gold cat, predicted dog: 1 example";
      await waitUntil(() => editor.getView().getByRole("gridcell", { name }).waitFor({ timeout: 1000 }));
    });
  }

  const errors = {
    "truncated.csv.zst": /the Zstandard file is truncated/,
    "sheets.xlsx": /the sheets "Gold", "Linear SVM" have data/,
    dataset: /the splits "train", "test"/,
  };
  for (const [path, message] of Object.entries(errors)) {
    it(`says why ${path} does not open`, async () => {
      await editor.analyze(path);
      await waitUntil(() => editor.getView().getByText(message).first().waitFor({ timeout: 1000 }));
    });
  }
});
