import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTemporaryDirectory } from "../scripts/support/paths.ts";
import {
  createSeededRandom,
  getOrCreateCachedPath,
  reportMeasurement,
  timeOffdiag,
  writeLines,
} from "./harness/index.ts";

const MAX_MEGABYTES = 15;

function measureReport(name: string, file: string, options: string[] = []): void {
  const outputFile = join(createTemporaryDirectory("report"), "report.html");
  const { seconds } = timeOffdiag(["report", file, "--out", outputFile, ...options]);
  reportMeasurement({ name: `report, ${name}`, value: seconds, unit: "s", maxValue: 3 });
  reportMeasurement({
    name: `report's size, ${name}`,
    value: statSync(outputFile).size / 1e6,
    unit: "MB",
    maxValue: MAX_MEGABYTES,
  });
}

/** One tagged sentence with features for each token. A tenth of its tokens are wrong. */
function writeLongSentence(directory: string, tokenCount: number): void {
  const words = Array.from({ length: tokenCount }, (_, token) => `word${token % 5000}`);
  const getTags = (token: number): string => (token % 5 ? "O O" : token % 10 ? "B-PER B-PER" : "B-PER B-LOC");
  const model = { predictions: "tags.txt", features: "features.jsonl", weights: "weights.csv" };
  mkdirSync(directory);
  writeLines(
    join(directory, "tags.txt"),
    words.map((word, token) => `${word} ${getTags(token)}`),
  );
  writeLines(join(directory, "features.jsonl"), [
    JSON.stringify({ features: words.map((word) => ({ [`w=${word}`]: 1 })) }),
  ]);
  writeLines(join(directory, "weights.csv"), [
    "feature,O,B-PER,B-LOC",
    ...words.slice(0, 5000).map((word) => `w=${word},1,2,3`),
  ]);
  writeFileSync(join(directory, "e.offdiag.json"), JSON.stringify({ examples: "tags.txt", models: { m: model } }));
}

export async function benchmarkLongSentence(): Promise<void> {
  for (const tokenCount of [10_000, 100_000]) {
    const directory = await getOrCreateCachedPath(`report-sentence-${tokenCount}`, (path) =>
      writeLongSentence(path, tokenCount),
    );
    measureReport(`one sentence of ${tokenCount.toLocaleString("en")} tokens`, join(directory, "e.offdiag.json"));
  }
}

export async function benchmarkManyLabels(): Promise<void> {
  const random = createSeededRandom(1);
  const drawLabels = (): string[] => [
    ...new Set(Array.from({ length: 300 }, () => `label${Math.floor(9000 * random())}`)),
  ];
  const lines = Array.from({ length: 50 }, (_, id) =>
    JSON.stringify({ id, gold: drawLabels(), prediction: drawLabels() }),
  );
  const file = await getOrCreateCachedPath("report-labels-50-300-9000.jsonl", (path) => writeLines(path, lines));
  measureReport("50 rows of 300 labels", file);
  measureReport("50 rows of 300 labels, 0 examples", file, ["--examples", "0"]);
}
