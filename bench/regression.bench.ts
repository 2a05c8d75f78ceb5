import { setTimeout as sleep } from "node:timers/promises";
import {
  compareEvalWithPeer,
  computeMedian,
  createSeededRandom,
  getOrCreateCachedPath,
  measureTimeUntilChanged,
  measureTimeUntilVisible,
  reportMeasurement,
  runWithEditor,
  writeLines,
} from "./harness/index.ts";

function* generateLines(rowCount: number): Iterable<string> {
  const random = createSeededRandom(1);
  const sampleNoise = (): number => random() + random() + random() - 1.5;
  yield "id,gold,prediction";
  for (let row = 0; row < rowCount; row++) {
    const gold = 1000 * sampleNoise();
    yield `${row},${(1e9 + gold).toFixed(2)},${1e9 + 0.8 * gold + 300 * sampleNoise()}`;
  }
}

function createRegressionFile(rowCount: number): Promise<string> {
  return getOrCreateCachedPath(`regression-${rowCount}.csv`, (path) => writeLines(path, generateLines(rowCount)));
}

export async function benchmarkEval(): Promise<void> {
  for (const rowCount of [10_000, 1_000_000]) {
    const file = await createRegressionFile(rowCount);
    const name = `regression eval, ${rowCount.toLocaleString("en")} values near 1e9`;
    compareEvalWithPeer(name, [file], { name: "Polars, scikit-learn and SciPy", script: "regression.py" });
  }
}

export async function benchmarkEditorMillion(): Promise<void> {
  await runWithEditor({ "predictions.csv": await createRegressionFile(1_000_000) }, async (editor) => {
    await editor.openContextMenu("predictions.csv");
    const opening = await measureTimeUntilVisible(editor, ".regression-brush", () =>
      editor.selectMenuItem("Analyze with Offdiag"),
    );
    reportMeasurement({
      name: "regression, 1,000,000 points: charts on screen",
      value: opening,
      unit: "ms",
      maxValue: 2500,
    });

    const brush = editor.getView().getByRole("application").first();
    const times = [];
    await sleep(2000);
    for (const key of ["ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "ArrowDown"]) {
      await brush.press(key);
      await sleep(300);
      times.push(
        await measureTimeUntilChanged(editor, '[aria-label="Examples"][role="listbox"]', () => brush.press("Enter")),
      );
    }
    reportMeasurement({
      name: "regression, 1,000,000 points: a brush's examples",
      value: computeMedian(times),
      unit: "ms",
      maxValue: 100,
    });
  });
}
