import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { projectRoot } from "../scripts/support/paths.ts";
import { Engine } from "../src/engine/engine.ts";
import type { Editor } from "../test/editor/index.ts";
import {
  assertSameNumbers,
  computeMedian,
  createSeededRandom,
  getLabelName,
  getOrCreateCachedPath,
  measureTimeUntilChanged,
  readEnglishTexts,
  reportMeasurement,
  runWithEditor,
  timeCall,
  timePeer,
  writeLines,
} from "./harness/index.ts";

const LABEL_COUNT = 20;
const GRID = '[role="grid"][aria-label="Examples"]';
const FRAME_MS = 1000 / 60;

interface Shape {
  rows: number;
  models: number;
  metadata: number;
}

const longShape = { rows: 1_000_000, models: 5, metadata: 2 };
const wideShape = { rows: 20_000, models: 50, metadata: 200 };

function* generateLines({ rows, models, metadata }: Shape): Generator<string> {
  const random = createSeededRandom(1);
  const getRandomInteger = (limit: number): number => Math.floor(random() * limit);
  const createArray = (count: number, createItem: (index: number) => unknown): unknown[] =>
    Array.from({ length: count }, (_, index) => createItem(index));
  const texts = readEnglishTexts().map((text) => text.replaceAll('"', '""'));
  yield `id,text,gold,${createArray(models, (model) => `pred_${(model + 10).toString(36)}`)},${createArray(metadata, (column) => `m${column}`)}`;
  for (let row = 0; row < rows; row++) {
    const [gold, ease] = [getRandomInteger(LABEL_COUNT), Math.sqrt(random())];
    const predictions = createArray(models, (model) =>
      getLabelName(random() < ease + model / 200 ? gold : getRandomInteger(LABEL_COUNT)),
    );
    const cells = createArray(metadata, (column) =>
      column % 2 ? `group${getRandomInteger(50)}` : getRandomInteger(100),
    );
    yield `e${row},"${texts[getRandomInteger(texts.length)]}",${getLabelName(gold)},${predictions},${cells}`;
  }
}

function createModelsFile(shape: Shape): Promise<string> {
  return getOrCreateCachedPath(`models-${shape.rows}x${shape.models}x${shape.metadata}.csv`, (path) =>
    writeLines(path, generateLines(shape)),
  );
}

function describeShape({ rows, models, metadata }: Shape): string {
  return `${rows.toLocaleString("en")} × ${models} models, ${metadata} more columns`;
}

export async function benchmarkBootstrap(): Promise<void> {
  const file = await createModelsFile(longShape);
  const engine = new Engine({ assets: join(projectRoot, "dist") });
  await engine.load([file]);
  let difference = Number.NaN;
  const value = await timeCall(async () => {
    const metrics = await engine.sendRequest("pairedBootstrap", {}, { a: "pred_a", b: "pred_b" });
    const f1 = metrics.find(({ key }) => key === "macro_f1");
    difference = Number(f1?.b) - Number(f1?.a);
  });
  const intervals = await timeCall(() => engine.sendRequest("intervals", {}, undefined));
  await engine.close();

  const peer = JSON.parse(timePeer("bootstrap.py", [file], { runs: 1 }).stdout);
  assertSameNumbers(difference, peer.difference);
  reportMeasurement({
    name: `1,000 paired resamples, ${describeShape(longShape)}`,
    value,
    unit: "ms",
    maxValue: 1000,
    peer: { name: "SciPy, scaled from 50 resamples", value: 1e6 * peer.seconds, minSpeedup: 2 },
  });
  reportMeasurement({ name: `every model's intervals, ${describeShape(longShape)}`, value: intervals, unit: "ms" });
}

/** From Enter until the table's rows, or the headline's metrics, have changed: whichever is later. */
async function timeQueries(editor: Editor, queries: readonly string[]): Promise<number> {
  const filterInput = editor.getView().getByRole("combobox", { name: "Filter" });
  const times: number[][] = [[], []];
  for (const [index, query] of queries.entries()) {
    await filterInput.fill(query);
    await sleep(500);
    const selector = [`${GRID} [role="rowgroup"]`, '[aria-label="Headline metrics"]'][index % 2];
    times[index % 2].push(await measureTimeUntilChanged(editor, selector, () => editor.page.keyboard.press("Enter")));
  }
  return Math.max(...times.map(computeMedian));
}

/** Scrolls by `step` pixels in each of 180 frames, and returns the mean frame time in milliseconds. */
function timeScrolling(editor: Editor, step: { top?: number; left?: number }): Promise<number> {
  return editor
    .getView()
    .locator(GRID)
    .evaluate(async (grid, offset) => {
      const start = await new Promise<number>(requestAnimationFrame);
      let end = start;
      for (let frame = 0; frame < 180; frame++) {
        grid.scrollBy(offset);
        end = await new Promise<number>(requestAnimationFrame);
      }
      return (end - start) / 180;
    }, step);
}

async function runWithTable(shape: Shape, callback: (editor: Editor, name: string) => Promise<void>): Promise<void> {
  await runWithEditor({ "models.csv": await createModelsFile(shape) }, async (editor) => {
    await editor.analyze("models.csv");
    await editor.getView().getByRole("tab", { name: "Examples" }).click({ timeout: 120_000 });
    await editor.getView().getByRole("gridcell", { name: "e0", exact: true }).waitFor();
    await sleep(2000);
    await callback(editor, `table, ${describeShape(shape)}`);
  });
}

async function reportScrolling(editor: Editor, name: string, step: { top?: number; left?: number }): Promise<void> {
  // The 2% margin allows for jitter in the display's frame timing.
  reportMeasurement({ name, value: await timeScrolling(editor, step), unit: "ms", maxValue: 1.02 * FRAME_MS });
}

export async function benchmarkLongTable(): Promise<void> {
  await runWithTable(longShape, async (editor, name) => {
    await reportScrolling(editor, `${name}: a frame of scrolling`, { top: 30 });
    const queries = [1, 2, 3, 4, 5, 6].map(
      (n) => `pred_a AND NOT pred_b AND (gold = ${getLabelName(n)} OR m0 > ${10 * n})`,
    );
    reportMeasurement({
      name: `${name}: a query`,
      value: await timeQueries(editor, queries),
      unit: "ms",
      maxValue: 100,
    });
    const searches = ["water", "small", "the act of", "genus", "person", "used"].map((text) => `text ~ "${text}"`);
    reportMeasurement({
      name: `${name}: a text search`,
      value: await timeQueries(editor, searches),
      unit: "ms",
      maxValue: 200,
    });
  });
}

export async function benchmarkWideTable(): Promise<void> {
  await runWithTable(wideShape, async (editor, name) => {
    await reportScrolling(editor, `${name}: a frame of scrolling`, { top: 30 });
    await reportScrolling(editor, `${name}: a frame of scrolling sideways`, { left: 30 });
  });
}
