import {
  compareEvalWithPeer,
  createSeededRandom,
  getLabelName,
  getOrCreateCachedPath,
  writeLines,
} from "./harness/index.ts";

function* generateLines(rowCount: number, labelCount: number): Iterable<string> {
  const random = createSeededRandom(1);
  const pickLabels = (count: number): string[] =>
    Array.from({ length: count }, () => getLabelName(Math.floor(labelCount * random() ** 3)));
  for (let id = 0; id < rowCount; id++) {
    const gold = pickLabels(Math.floor(4 * random()));
    const prediction = [...gold.filter(() => random() < 0.8), ...pickLabels(Number(random() < 0.25))];
    yield JSON.stringify({ id, gold: [...new Set(gold)], prediction: [...new Set(prediction)] });
  }
}

export async function benchmarkEval(): Promise<void> {
  for (const [rowCount, labelCount] of [
    [10_000, 90],
    [1_000_000, 90],
    [1_000_000, 2000],
  ]) {
    const file = await getOrCreateCachedPath(`multilabel-${rowCount}-${labelCount}.jsonl`, (path) =>
      writeLines(path, generateLines(rowCount, labelCount)),
    );
    const name = `multilabel eval, ${rowCount.toLocaleString("en")} × ${labelCount.toLocaleString("en")}`;
    compareEvalWithPeer(name, [file], { name: "Polars and scikit-learn", script: "multilabel.py" });
  }
}
