import { openExperiment } from "../support.ts";

export interface Row {
  gold: string;
  prediction: string;
  features: unknown;
  [other: string]: unknown;
}

/** Python in which each of the names is written on a line of its own, the first on line 3. */
export function createFeatureCode(...names: string[]) {
  return `def extract(text):\n    feats = {}\n${names.map((name) => `    feats[f"${name}"] = 1\n`).join("")}    return feats\n`;
}

export function createBlameFiles(code: string, rows: Row[], weights?: string, settings: object = {}) {
  const model = { predictions: "test.csv", features: "features.jsonl", weights: weights && "weights.csv", ...settings };
  return {
    "run.offdiag.json": { examples: "test.csv", models: { m: model } },
    "features.py": code,
    "test.csv": `id,text,gold,prediction\n${rows.map((row, id) => `e${id},text ${id},${row.gold},${row.prediction}\n`).join("")}`,
    "features.jsonl": rows.map(({ gold, prediction, ...rest }, id) => ({ id: `e${id}`, ...rest })),
    ...(weights && { "weights.csv": weights }),
  };
}

export async function runBlame(...args: Parameters<typeof createBlameFiles>) {
  const opened = await openExperiment(createBlameFiles(...args));
  return { ...opened, ...(await opened.sendRequest("blame", { features: false })) };
}
