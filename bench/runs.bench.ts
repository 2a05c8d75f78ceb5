import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { createTemporaryDirectory } from "../scripts/support/paths.ts";
import {
  createClassificationFile,
  measureTimeUntilChanged,
  reportMeasurement,
  runWithEditor,
  timeOffdiag,
} from "./harness/index.ts";

const shapes = [10_000, 1_000_000].map((rows) => ({ rows, labels: 20 }));

export async function benchmarkCommands(): Promise<void> {
  for (const shape of shapes) {
    const [before, after] = await Promise.all(
      [0, 1].map((model) => createClassificationFile({ ...shape, scores: false, model })),
    );
    const size = `${shape.rows.toLocaleString("en")} examples`;
    reportMeasurement({ name: `diff, ${size}`, value: timeOffdiag(["diff", before, after]).seconds, unit: "s" });
    const reportPath = join(createTemporaryDirectory("report"), "report.html");
    reportMeasurement({
      name: `report, ${size}`,
      value: timeOffdiag(["report", after, "--out", reportPath]).seconds,
      unit: "s",
    });
  }
}

export async function benchmarkEditorChange(): Promise<void> {
  for (const shape of shapes) {
    const [before, after] = await Promise.all(
      [0, 1].map((model) => createClassificationFile({ ...shape, scores: false, model })),
    );
    await runWithEditor({ "predictions.csv": before }, async (editor) => {
      await editor.analyze("predictions.csv");
      await editor.getView().getByRole("tab", { name: "Runs" }).click();
      await editor.getView().getByRole("row", { name: /#1/ }).waitFor();
      const value = await measureTimeUntilChanged(editor, '.headline [title="fixed"]', async () =>
        copyFileSync(after, join(editor.directory, "predictions.csv")),
      );
      reportMeasurement({
        name: `editor, ${shape.rows.toLocaleString("en")} examples: fixed and broken, after a write starts`,
        value,
        unit: "ms",
      });
    });
  }
}

export async function benchmarkActivation(): Promise<void> {
  await runWithEditor({}, async (editor) => {
    const value = await editor.evaluate(async ({ extensions }) => {
      const extension = extensions.getExtension("offdiag.offdiag");
      if (extension?.isActive) throw new Error("The extension was active already.");
      const start = performance.now();
      await extension?.activate();
      return performance.now() - start;
    });
    if (editor.listProcesses().some((running) => JSON.stringify(running).includes("engine.cjs")))
      throw new Error("Activation started an engine.");
    reportMeasurement({ name: "editor: activation", value, unit: "ms", maxValue: 50 });
  });
}
