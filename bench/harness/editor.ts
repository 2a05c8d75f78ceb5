import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { constants, copyFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createWorkspace, type Editor, openEditor, waitUntil } from "../../test/editor/index.ts";

/** Opens an editor on copies of these files (by their new names), waits for its start-up to pass, and closes it afterwards. */
export async function runWithEditor(
  files: Record<string, string>,
  callback: (editor: Editor) => Promise<void>,
): Promise<void> {
  const directory = createWorkspace({});
  for (const [name, path] of Object.entries(files))
    copyFileSync(path, join(directory, name), constants.COPYFILE_FICLONE);
  // Writing the copies back to the disk would compete with what is timed.
  execFileSync("sync");
  const editor = await openEditor({ directory });
  try {
    await sleep(4000);
    await callback(editor);
  } finally {
    await editor.close();
  }
}

/** Runs in the view. It polls once a frame, because Playwright polls as rarely as twice a second. */
function watchForChange(body: Element, selector: string): void {
  const getContent = (): string | null | undefined => body.querySelector(selector)?.textContent;
  const before = getContent();
  let input: number | undefined;
  for (const type of ["pointerdown", "keydown"]) {
    window.addEventListener(type, () => (input ??= Date.now()), { capture: true, once: true });
  }
  const change = new Promise((resolve, reject) => {
    const poll = (): void => {
      // A timer set during a frame fires once that frame has been drawn.
      if (getContent() !== undefined && getContent() !== before)
        setTimeout(() => resolve({ input, visibleAt: Date.now() }));
      else requestAnimationFrame(poll);
    };
    poll();
    setTimeout(() => reject(new Error(`${selector} did not change.`)), 120_000);
  });
  Object.assign(window, { change });
}

async function getChangeTimes(editor: Editor): Promise<{ input?: number; visibleAt: number }> {
  return editor
    .getView()
    .locator("body")
    .evaluate(() => Reflect.get(window, "change"));
}

/** Runs in each new frame, since polling from outside would slow the page that is being timed. */
const createWatchScript = (selector: string): string => `{
  const looking = setInterval(() => {
    if (!document.querySelector(${JSON.stringify(selector)})) return;
    clearInterval(looking);
    requestAnimationFrame(() => setTimeout(() => (window.visibleAt ??= Date.now())));
  }, 10);
}`;

/** Milliseconds from the start of an action that opens a view, when none is visible, until the CSS selector matches in it. */
export async function measureTimeUntilVisible(editor: Editor, selector: string, open: () => unknown): Promise<number> {
  await editor.page.addInitScript(createWatchScript(selector));
  const start = Date.now();
  await open();
  await sleep(3000);
  const getVisibleTime = async (): Promise<number> => {
    const time = await editor
      .getView()
      .locator("body")
      .evaluate(() => Reflect.get(window, "visibleAt"));
    assert.ok(time, `${selector} did not appear.`);
    return time;
  };
  return (await waitUntil(getVisibleTime, 120_000)) - start;
}

/**
 * Milliseconds until the first match of a CSS selector in the open view appears or changes its text. They count from the
 * action's click or key press in the view if it makes one, else from its start.
 */
export async function measureTimeUntilChanged(
  editor: Editor,
  selector: string,
  action: () => unknown,
): Promise<number> {
  await editor.getView().locator("body").evaluate(watchForChange, selector);
  const start = Date.now();
  await action();
  const { input = start, visibleAt } = await getChangeTimes(editor);
  return visibleAt - input;
}

/** The maximum event-loop delay of the extension host during `task`, in milliseconds. */
export async function measureMaxHostDelay(editor: Editor, task: () => Promise<void>): Promise<number> {
  await editor.evaluate(() => {
    const delays = process.getBuiltinModule("node:perf_hooks").monitorEventLoopDelay({ resolution: 2 });
    delays.enable();
    Object.assign(globalThis, { delays });
  });
  await task();
  return editor.evaluate(() => {
    const delays = Reflect.get(globalThis, "delays");
    delays.disable();
    return delays.max / 1e6;
  });
}

export function computeMedian(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
