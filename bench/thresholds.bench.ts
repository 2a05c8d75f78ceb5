import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { projectRoot } from "../scripts/support/paths.ts";
import { computeMarginals, confusionMetrics } from "../src/core/metrics/confusion.ts";
import { evaluateMetrics } from "../src/core/metrics/metric.ts";
import { computeConfusionAtThresholds } from "../src/core/metrics/thresholds.ts";
import { Engine } from "../src/engine/engine.ts";
import type { Editor } from "../test/editor/index.ts";
import {
  type ClassificationShape,
  createClassificationFile,
  getLabelName,
  measureTimeUntilChanged,
  reportMeasurement,
  runWithEditor,
  timeCall,
} from "./harness/index.ts";

const STEP_COUNT = 150;

const millionRowShape = { rows: 1_000_000, labels: 20 };
const wideShape = { rows: 20_000, labels: 1000 };

function describeShape({ rows, labels }: ClassificationShape): string {
  return `thresholds, ${rows.toLocaleString("en")} × ${labels.toLocaleString("en")}`;
}

function computePercentile95(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(0.95 * values.length) - 1];
}

async function timeCounting(shape: ClassificationShape, stepTarget?: number): Promise<void> {
  const name = describeShape(shape);
  const engine = new Engine({ assets: `${projectRoot}/dist` });
  await engine.load([await createClassificationFile(shape)]);
  const table = await engine.sendRequest("thresholdTable", {}, undefined);
  const thresholds = new Float64Array(shape.labels).fill(0.3);
  const steps = Array.from({ length: STEP_COUNT }, (_, step) => {
    const start = performance.now();
    thresholds[0] = step / STEP_COUNT;
    evaluateMetrics(
      confusionMetrics,
      computeMarginals(computeConfusionAtThresholds(table, thresholds), { ...table.labelSet, rejects: true }),
    );
    return performance.now() - start;
  });
  reportMeasurement({
    name: `${name}: a drag step computed, p95`,
    value: computePercentile95(steps),
    unit: "ms",
    maxValue: stepTarget,
  });
  const best = await timeCall(() => engine.sendRequest("bestThresholds", {}, { kind: "f1" }));
  reportMeasurement({ name: `${name}: best for F1, cross-validated`, value: best, unit: "ms" });
  await engine.close();
}

export async function benchmarkCounting(): Promise<void> {
  await timeCounting(millionRowShape, 1);
  await timeCounting(wideShape);
}

/** Runs in the view. It notes the time from each pointer move that changes the matrix to its frame, and what else is redrawn. */
function watchDrag(handle: Element): void {
  const card = handle.closest(".threshold-card");
  const watched = { times: [] as number[], redrawn: 0 };
  let moveTime: number | undefined;
  window.addEventListener("pointermove", ({ timeStamp }) => (moveTime = timeStamp), { capture: true });
  const observerOptions = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(() => {
    const start = moveTime;
    moveTime = undefined;
    // A timer set during a frame fires once that frame has been drawn.
    if (start) requestAnimationFrame(() => setTimeout(() => watched.times.push(performance.now() - start)));
  }).observe(document.querySelector(".threshold-matrix") as Element, observerOptions);
  new MutationObserver((records) => {
    watched.redrawn += records.filter(({ target }) => !card?.contains(target)).length;
  }).observe(document.querySelector(".threshold-cards") as Element, observerOptions);
  const { clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    if (!card?.contains(this.canvas)) watched.redrawn++;
    clearRect.apply(this, area);
  };
  Object.assign(window, { watched });
}

async function timeDrag(editor: Editor): Promise<number[]> {
  const handle = editor.getView().getByRole("slider", { name: `Threshold of ${getLabelName(0)}`, exact: true });
  const plot = await handle.locator("..").boundingBox();
  assert.ok(plot);
  const { mouse } = editor.page;
  await handle.hover();
  await mouse.down();
  await sleep(500);
  await handle.evaluate(watchDrag);
  for (let step = 0; step < STEP_COUNT; step++) {
    const fraction = Math.abs(Math.cos(step / 5));
    await mouse.move(plot.x + 0.7 * fraction * plot.width, plot.y + (1 - fraction) * plot.height);
    await sleep(30);
  }
  const { times, redrawn } = await handle.evaluate(() => Reflect.get(window, "watched"));
  await mouse.up();
  assert.ok(times.length > STEP_COUNT / 3, `Only ${times.length} steps moved the matrix.`);
  assert.equal(redrawn, 0, "A drag redrew other labels' charts.");
  return times;
}

async function timeEditor(shape: ClassificationShape, frameTarget?: number): Promise<void> {
  const name = `${describeShape(shape)}, editor`;
  await runWithEditor({ "predictions.csv": await createClassificationFile(shape) }, async (editor) => {
    await editor.analyze("predictions.csv");
    await editor.runCommand("View: Close Primary Side Bar");
    await editor.getView().getByText("log loss").waitFor({ timeout: 120_000 });
    const tab = editor.getView().getByRole("tab", { name: "Thresholds" });
    const readyTime = await measureTimeUntilChanged(editor, ".threshold-card-counts", () => tab.click());
    reportMeasurement({ name: `${name}: handles ready`, value: readyTime, unit: "ms" });
    await editor.getView().locator(".threshold-card").last().getByText("AUC").waitFor();
    await sleep(1000);
    const value = computePercentile95(await timeDrag(editor));
    reportMeasurement({ name: `${name}: a drag step on screen, p95`, value, unit: "ms", maxValue: frameTarget });
  });
}

export async function benchmarkEditorMillion(): Promise<void> {
  await timeEditor(millionRowShape, 33);
}

export async function benchmarkEditorThousandLabels(): Promise<void> {
  await timeEditor(wideShape);
}
