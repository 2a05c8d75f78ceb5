// Opens a file in the editor with the current build, and saves light, dark and narrow screenshots of it.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { createWorkspace, openEditor } from "../test/editor/index.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { out: { type: "string" }, click: { type: "string", multiple: true, default: [] } },
});
const [directory, file] = positionals;
if (!file || !values.out) {
  console.error("Usage: node scripts/look.mjs DIRECTORY FILE --out DIR [--click SELECTOR]...");
  process.exit(2);
}

const editor = await openEditor({ directory: createWorkspace(directory), theme: "light" });

async function saveScreenshot(name) {
  const path = join(values.out, `${name}.png`);
  await editor.screenshot(path);
  console.log(path);
}

try {
  await (file.endsWith(".offdiag.json") ? editor.open(file) : editor.analyze(file));
  await editor.runCommand("View: Close Primary Side Bar");
  await editor.getView().getByText(/\w/).first().waitFor();
  await editor.getView().getByRole("progressbar").first().waitFor({ state: "hidden" });
  for (const selector of values.click) await editor.getView().locator(selector).first().click();
  await saveScreenshot("light");
  await editor.setTheme("dark");
  await saveScreenshot("dark");
  // The activity bar takes 48 pixels, which leaves the view 600.
  await editor.resize(648, 900);
  await saveScreenshot("narrow");
} catch (error) {
  await saveScreenshot("failure");
  throw error;
} finally {
  for (const error of editor.getErrors()) console.error(error);
  await editor.close();
}
