import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Editor } from "../test/editor/index.ts";
import {
  assertSameNumbers,
  type ClassificationShape,
  computeMedian,
  createClassificationFile,
  getLabelName,
  measureMaxHostDelay,
  measureTimeUntilChanged,
  measureTimeUntilVisible,
  reportMeasurement,
  runWithEditor,
  timeOffdiag,
  timePeer,
} from "./harness/index.ts";

const MATRIX = '[role="grid"][aria-label="Confusion matrix"]';
const FIRST_EXAMPLE = '[role="listbox"][aria-label="Examples"] [role="option"]';
const PEER = "Polars and scikit-learn";

const millionRowShape = { rows: 1_000_000, labels: 20 };
const smallShape = { rows: 10_000, labels: 20 };

function describeShape({ rows, labels, format = "csv" }: ClassificationShape): string {
  return `${rows.toLocaleString("en")} × ${labels.toLocaleString("en")} ${format}`;
}

async function compareEval(shape: ClassificationShape, minSpeedup: number, maxMegabytes?: number): Promise<void> {
  const file = await createClassificationFile(shape);
  const timing = timeOffdiag(["eval", file, "--json"]);
  const peer = timePeer("classification.py", [file]);
  assertSameNumbers(Object.values(JSON.parse(timing.stdout).models)[0], JSON.parse(peer.stdout));
  const name = `eval, ${describeShape(shape)}`;
  reportMeasurement({ name, value: timing.seconds, unit: "s", peer: { name: PEER, value: peer.seconds, minSpeedup } });
  if (maxMegabytes === undefined) return;
  const memory = { value: timing.megabytes, maxValue: maxMegabytes, peer: { name: PEER, value: peer.megabytes } };
  reportMeasurement({ name: `${name}: peak memory`, unit: "MB", ...memory });
}

export async function benchmarkEvalMillion(): Promise<void> {
  await compareEval(millionRowShape, 8, 1000);
}

export async function benchmarkEvalOtherShapes(): Promise<void> {
  await compareEval(smallShape, 2);
  await compareEval({ ...millionRowShape, format: "parquet" }, 2);
  await compareEval({ rows: 1_000_000, labels: 2 }, 2);
  await compareEval({ rows: 20_000, labels: 1000 }, 2);
}

async function timeOpening(editor: Editor): Promise<number> {
  await editor.openContextMenu("predictions.csv");
  return measureTimeUntilVisible(editor, `${MATRIX} [role="gridcell"]`, () =>
    editor.selectMenuItem("Analyze with Offdiag"),
  );
}

/** A window's first view also pays for starting the editor's webview machinery, and for reading our libraries from the disk. */
async function reportOpening(editor: Editor, name: string, maxMilliseconds: number): Promise<void> {
  reportMeasurement({
    name: `${name}: matrix, first view of a window`,
    value: await timeOpening(editor),
    unit: "ms",
    maxValue: maxMilliseconds,
  });
  const times = [];
  for (let attempt = 0; attempt < 3; attempt++) {
    await editor.evaluate(({ commands }) => commands.executeCommand("workbench.action.closeAllEditors"));
    // Long enough for the engine to end, so that the file is read again.
    await sleep(3500);
    times.push(await timeOpening(editor));
  }
  reportMeasurement({
    name: `${name}: matrix, later openings`,
    value: computeMedian(times),
    unit: "ms",
    maxValue: maxMilliseconds,
  });
}

async function timeCells(editor: Editor): Promise<number> {
  const times = [];
  for (let gold = 0; gold < 5; gold++) {
    const name = `gold ${getLabelName(gold)}, predicted ${getLabelName(gold + 1)}:`;
    const cell = editor.getView().getByRole("gridcell", { name });
    await sleep(500);
    times.push(await measureTimeUntilChanged(editor, FIRST_EXAMPLE, () => cell.click()));
  }
  return computeMedian(times);
}

export async function benchmarkEditorMillion(): Promise<void> {
  const name = `editor, ${describeShape(millionRowShape)}`;
  await runWithEditor({ "predictions.csv": await createClassificationFile(millionRowShape) }, async (editor) => {
    const maxDelay = await measureMaxHostDelay(editor, async () => {
      await reportOpening(editor, name, 2500);
      reportMeasurement({
        name: `${name}: a cell's examples`,
        value: await timeCells(editor),
        unit: "ms",
        maxValue: 100,
      });
    });
    reportMeasurement({ name: `${name}: extension host's longest block`, value: maxDelay, unit: "ms", maxValue: 50 });
  });
}

export async function benchmarkEditorSmall(): Promise<void> {
  const name = `editor, ${describeShape(smallShape)}`;
  const reruns = await Promise.all([1, 2, 3].map((model) => createClassificationFile({ ...smallShape, model })));
  await runWithEditor({ "predictions.csv": await createClassificationFile(smallShape) }, async (editor) => {
    await reportOpening(editor, name, 700);
    const updates = [];
    for (const content of reruns.map((file) => readFileSync(file))) {
      await sleep(1500);
      const rewrite = (): void => writeFileSync(join(editor.directory, "predictions.csv"), content);
      updates.push(await measureTimeUntilChanged(editor, MATRIX, rewrite));
    }
    reportMeasurement({
      name: `${name}: updated after a write`,
      value: computeMedian(updates),
      unit: "ms",
      maxValue: 500,
    });
  });
}
