// A small experiment with feature code and a trainer, for the tests of the main job and the edit loop.
import { execFileSync } from "node:child_process";
import { createWorkspace } from "../editor/index.ts";

export const featureCode = `// "word=good" is made below.
export function features(text) {
  const found = {};
  for (const word of text.toLowerCase().match(/[a-z]+/g)) found[\`word=\${word}\`] = 1;
  if (text.includes("!")) found.exclaims = 1;
  return found;
}
`;

/** Makes the twelve "not good" reviews right, and the three "not bad" ones wrong. */
export const featureCodeWithNegation = featureCode.replace(
  "  return found;",
  "  if (/\\bnot\\b/.test(text)) found.negated = 1;\n  return found;",
);

const trainer = `import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { features } from "./features.mjs";

const weights = { "word=good": 2, "word=bad": -2, "word=not": 0.5, "word=though": 3, exclaims: 0.25, negated: -4 };
const rows = readFileSync("reviews.tsv", "utf8").trim().split("\\n").slice(1).map((line) => line.split("\\t"));
const scored = rows.map(([id, text]) => {
  const found = features(text);
  const margin = Object.keys(found).reduce((sum, name) => sum + (weights[name] ?? 0), 0);
  return { id, found, positive: 1 / (1 + Math.exp(-margin)) };
});
mkdirSync("out", { recursive: true });
const write = (name, lines) => writeFileSync("out/" + name, lines.join("\\n") + "\\n");
write("features.jsonl", scored.map(({ id, found }) => JSON.stringify({ id, features: found })));
write("weights.csv", ["feature,weight", ...Object.entries(weights).map((entry) => entry.join())]);
write("linear.csv", [
  "id,prediction,prob_neg,prob_pos",
  ...scored.map(({ id, positive }) => [id, positive >= 0.5 ? "pos" : "neg", 1 - positive, positive].join()),
]);
`;

const kinds: [count: number, text: string, gold: string][] = [
  [100, "a good film", "pos"],
  [84, "a bad film", "neg"],
  [11, "not good at all", "neg"],
  [1, "not good! <img src=x onerror=alert(1)>", "neg"],
  [3, "not bad though", "pos"],
  [1, "so bad that I loved it", "pos"],
];

export const experiment = {
  examples: "reviews.tsv",
  models: { linear: { predictions: "out/linear.csv", features: "out/features.jsonl", weights: "out/weights.csv" } },
  sources: ["features.mjs"],
  run: "node train.mjs",
};

export function trainModel(directory: string) {
  execFileSync(process.execPath, ["train.mjs"], { cwd: directory });
}

/** 200 reviews, of which the model gets 187 right. */
export function createReviewsWorkspace(extraFiles: Record<string, string | Uint8Array> = {}) {
  const rows = kinds.flatMap(([count, text, gold]) => Array.from({ length: count }, () => [text, gold]));
  const directory = createWorkspace({
    "reviews.tsv": `id\ttext\tgold\n${rows.map(([text, gold], row) => `r${row}\t${text}\t${gold}\n`).join("")}`,
    "features.mjs": featureCode,
    "train.mjs": trainer,
    "reviews.offdiag.json": `// Sentiment.\n${JSON.stringify(experiment, null, 2)}\n`,
    ...extraFiles,
  });
  trainModel(directory);
  return directory;
}
