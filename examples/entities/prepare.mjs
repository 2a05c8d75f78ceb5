// Trains logistic regression on every other line of sentences.txt, and tags the rest, token by token.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tokenFeatures } from "./features.mjs";

process.chdir(import.meta.dirname);

const TAGS = ["O", ...["PER", "ORG", "LOC"].flatMap((type) => [`B-${type}`, `I-${type}`])];

function tokensOf(line) {
  const tokens = [...line.matchAll(/\[(\w+) ([^\]]+)\]|\S+/g)].flatMap(([word, type, name]) =>
    type ? name.split(" ").map((part, index) => [part, `${index ? "I" : "B"}-${type}`]) : [[word, "O"]],
  );
  const words = tokens.map(([word]) => word);
  return tokens.map(([word, gold], index) => ({ word, gold, features: tokenFeatures(words, index) }));
}

function scoresOf(weights, features) {
  const names = Object.keys(features).filter((name) => weights.has(name));
  return TAGS.map((_, tag) => names.reduce((score, name) => score + features[name] * weights.get(name)[tag], 0));
}

function train(tokens) {
  const weights = new Map(
    tokens.flatMap(({ features }) => Object.keys(features).map((name) => [name, TAGS.map(() => 0)])),
  );
  for (let epoch = 0; epoch < 30; epoch++) {
    for (const { gold, features } of tokens) {
      const odds = scoresOf(weights, features).map(Math.exp);
      const total = odds.reduce((sum, each) => sum + each);
      for (const [name, value] of Object.entries(features))
        for (const [tag, label] of TAGS.entries())
          weights.get(name)[tag] += 0.1 * value * ((label === gold) - odds[tag] / total);
    }
  }
  return weights;
}

const sentences = readFileSync("sentences.txt", "utf8").trim().split(/\r?\n/).map(tokensOf);
const weights = train(sentences.filter((_, index) => index % 2 === 1).flat());
const test = sentences.filter((_, index) => index % 2 === 0);

function tagged({ word, gold, features }) {
  const scores = scoresOf(weights, features);
  return `${word} ${gold} ${TAGS[scores.indexOf(Math.max(...scores))]}\n`;
}

const featureLines = test.map((tokens) => `${JSON.stringify({ features: tokens.map(({ features }) => features) })}\n`);
const weightLines = [...weights].map(
  ([name, row]) => `${name}\t${row.map((weight) => weight.toFixed(5)).join("\t")}\n`,
);
mkdirSync("out", { recursive: true });
writeFileSync("out/features.jsonl", featureLines.join(""));
writeFileSync("out/weights.tsv", `feature\t${TAGS.join("\t")}\n${weightLines.join("")}`);
writeFileSync("out/test.conll", test.map((tokens) => tokens.map(tagged).join("")).join("\n"));
