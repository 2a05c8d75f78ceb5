import { join } from "node:path";
import { createWorkspace, type Editor, type EditorOptions, openEditor } from "../../test/editor/index.ts";
import { ensureCondaEnvironment } from "./conda.ts";
import { prepareExample } from "./examples.ts";
import { projectRoot } from "./paths.ts";
import { runCommand } from "./shell.ts";

export type ScreenshotOptions = Omit<EditorOptions, "directory"> & ({ example: string } | { directory: string });

/** Opens an editor on a directory or a copy of an example. `save(name)` writes the window to docs/images/NAME.png. */
export async function takeScreenshots(
  options: ScreenshotOptions,
  capture: (editor: Editor, save: (name: string) => Promise<void>) => Promise<void>,
): Promise<void> {
  const directory =
    "example" in options ? createWorkspace(prepareExample(options.example), options.example) : options.directory;
  const pngquant = join(ensureCondaEnvironment("pngquant", ["pngquant"]), "bin", "pngquant");
  const editor = await openEditor({ ...options, directory });
  try {
    await editor.runCommand("View: Close Primary Side Bar");
    await capture(editor, async (name) => {
      await editor.page.mouse.move(0, 0);
      const file = join(projectRoot, "docs", "images", `${name}.png`);
      await editor.screenshot(file);
      // The VSIX carries the manual, and a palette makes its images less than half the size.
      runCommand([pngquant, "--force", "--nofs", "--speed=1", "--output", file, file]);
      console.log(`  docs/images/${name}.png`);
    });
  } finally {
    await editor.close();
  }
}
