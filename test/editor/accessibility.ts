import axe from "axe-core";
import type { FrameLocator, Page } from "playwright-core";

/** The serious and critical violations that axe-core finds in a view or a page, one string per element. */
export async function findAccessibilityViolations(view: FrameLocator | Page): Promise<string[]> {
  const body = await view.locator("body").elementHandle();
  const frame = await body?.ownerFrame();
  if (!frame) throw new Error("The view's frame is detached.");
  await frame.evaluate(axe.source);
  // A view is transparent over the editor's background, which axe would take for white.
  await frame.evaluate(() => {
    document.documentElement.style.backgroundColor = "var(--vscode-editor-background)";
  });
  // The editor owns the frame's <html> and <head>, so only the body is checked.
  const { violations } = await frame.evaluate<axe.AxeResults>(
    "axe.run(document.body, { resultTypes: ['violations'] })",
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target.join(" ")}: ${node.failureSummary}`));
}
