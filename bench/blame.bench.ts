import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { projectRoot } from "../scripts/support/paths.ts";
import { Engine } from "../src/engine/engine.ts";
import {
  createSeededRandom,
  getOrCreateCachedPath,
  reportMeasurement,
  timeCall,
  timeOffdiag,
  writeLines,
} from "./harness/index.ts";

const [exampleCount, featuresPerExample, nameCount, lineCount] = [100_000, 100, 500_000, 20];
const labels = ["a", "b", "c", "d", "e", "f"];
const getFeatureName = (code: number): string => `kind${code % lineCount}=w${code}`;

/** A linear model whose weights reproduce its predictions, so that every statistic is computed. */
function createExperiment(): Promise<string> {
  return getOrCreateCachedPath(`blame-${exampleCount}-${featuresPerExample}-${nameCount}`, (directory) => {
    mkdirSync(directory);
    const random = createSeededRandom(1);
    const weights = Array.from({ length: nameCount }, () => labels.map(() => Number((random() - 0.5).toFixed(4))));
    const rows = ["id,gold,prediction"];
    function* generateFeatureLines(): Iterable<string> {
      for (let row = 0; row < exampleCount; row++) {
        // Every name occurs, and a few very often.
        const codes = new Set([0, 1, 2, 3, 4].map((offset) => (5 * row + offset) % nameCount));
        while (codes.size < featuresPerExample) codes.add(Math.floor(nameCount * random() ** 3));
        const scores = labels.map((_, label) => [...codes].reduce((sum, code) => sum + weights[code][label], 0));
        const predicted = labels[scores.indexOf(Math.max(...scores))];
        rows.push(`e${row},${random() < 0.8 ? predicted : labels[row % labels.length]},${predicted}`);
        yield `{"id": "e${row}", "features": {${[...codes].map((code) => `"${getFeatureName(code)}": 1`).join(", ")}}}`;
      }
    }
    writeLines(join(directory, "features.jsonl"), generateFeatureLines());
    writeLines(join(directory, "test.csv"), rows);
    writeLines(join(directory, "weights.csv"), [
      `feature,${labels}`,
      ...weights.map((row, code) => `${getFeatureName(code)},${row}`),
    ]);
    const lines = Array.from({ length: lineCount }, (_, line) => `    feats[f"kind${line}={word}"] = 1`);
    writeLines(join(directory, "features.py"), ["def extract(word):", "    feats = {}", ...lines, "    return feats"]);
    const model = { predictions: "test.csv", features: "features.jsonl", weights: "weights.csv" };
    writeFileSync(join(directory, "big.offdiag.json"), JSON.stringify({ examples: "test.csv", models: { model } }));
  });
}

export async function benchmarkCommand(): Promise<void> {
  const file = join(await createExperiment(), "big.offdiag.json");
  const { seconds, megabytes, stdout } = timeOffdiag(["blame", file], { runs: 2 });
  assert.match(stdout, /would fix/);
  reportMeasurement({
    name: "blame 100,000 examples × 100 features, 500,000 distinct",
    value: seconds,
    unit: "s",
    maxValue: 5,
  });
  reportMeasurement({ name: "its memory", value: megabytes, unit: "MB", maxValue: 1024 });
}

export async function benchmarkInteractions(): Promise<void> {
  const directory = await createExperiment();
  const engine = new Engine({ assets: join(projectRoot, "dist") });
  await engine.load([join(directory, "big.offdiag.json")]);
  const { lines } = await engine.sendRequest("blamedLines", {}, undefined);
  const measureCall = async (name: string, call: () => unknown): Promise<void> =>
    reportMeasurement({ name, value: await timeCall(call, 1), unit: "ms" });

  await measureCall("rank 500,000 features", () => engine.sendRequest("featureRanking", {}, { count: 25 }));
  await measureCall("search them", () => engine.sendRequest("featureRanking", {}, { count: 25, search: "w123" }));
  await measureCall("a line's hover", () => engine.sendRequest("lineDetail", {}, { address: lines[0].address }));
  await measureCall("a line's examples", () => engine.sendRequest("count", {}, { query: lines[1].queries.fires }));
  const file = join(directory, "features.py");
  await measureCall("lenses after an edit", async () => {
    await engine.editSources([{ file, text: `\n${readFileSync(file, "utf8")}` }]);
    assert.equal((await engine.sendRequest("blamedLines", {}, undefined)).lines[0].line, lines[0].line + 1);
  });
  await engine.close();
}
