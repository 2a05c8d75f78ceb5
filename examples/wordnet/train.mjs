// Trains two linear classifiers on data/train.tsv, and writes what each makes of data/test.tsv into out/.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { allFeatures, wordFeatures } from "./features.mjs";

const INTERCEPT = "(intercept)";

function readTable(path) {
  const [header, ...lines] = readFileSync(path, "utf8").trimEnd().split("\n");
  const columns = header.split("\t");
  return lines.map((line) => Object.fromEntries(line.split("\t").map((value, index) => [columns[index], value])));
}

function writeLines(path, lines) {
  writeFileSync(path, `${lines.join("\n")}\n`);
}

function csvLine(fields) {
  return fields.map((field) => (/[",\n]/.test(field) ? `"${field.replaceAll('"', '""')}"` : field)).join(",");
}

/** A row of zero weights, one per label, for the intercept and each feature seen more than once. */
function emptyWeights(featureSets) {
  const counts = new Map([[INTERCEPT, featureSets.length]]);
  for (const name of featureSets.flatMap(Object.keys)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return new Map([...counts].filter(([, count]) => count > 1).map(([name]) => [name, labels.map(() => 0)]));
}

/** The value and the row of weights of each feature that the model knows. */
function lookUp(features, weights) {
  return [[INTERCEPT, 1], ...Object.entries(features)]
    .map(([name, value]) => ({ value, row: weights.get(name) }))
    .filter(({ row }) => row);
}

function probabilities(terms) {
  const logits = labels.map((_, label) => terms.reduce((sum, { value, row }) => sum + value * row[label], 0));
  const largest = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - largest));
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}

/** Logistic regression, by stochastic gradient descent in a seeded order. */
function fitLogistic(examples) {
  let seed = 1;
  const steps = 8 * examples.length;
  for (let step = 0; step < steps; step++) {
    seed = (seed * 48_271) % 2_147_483_647;
    const { terms, gold } = examples[seed % examples.length];
    const rate = 0.15 * (1 - step / steps);
    const errors = probabilities(terms);
    errors[gold] -= 1;
    for (const { value, row } of terms) {
      for (let label = 0; label < row.length; label++) row[label] -= rate * value * errors[label];
    }
  }
}

/** Multinomial naive Bayes, with add-one smoothing. */
function fitBayes(examples, weights) {
  for (const { terms, gold } of examples) {
    for (const { value, row } of terms) row[gold] += value;
  }
  const [priors, ...rows] = weights.values();
  labels.forEach((_, label) => {
    const total = rows.reduce((sum, row) => sum + row[label] + 1, 0);
    for (const row of rows) row[label] = Math.log((row[label] + 1) / total);
    priors[label] = Math.log(priors[label] / examples.length);
  });
  // Centring a row changes no probability, and makes a weight's sign mean "for" or "against".
  for (const row of rows) {
    const mean = row.reduce((sum, weight) => sum + weight) / row.length;
    for (let label = 0; label < row.length; label++) row[label] -= mean;
  }
}

function trainModel(extract, learn) {
  const featureSets = train.map(({ text }) => extract(text));
  const weights = emptyWeights(featureSets);
  const examples = featureSets.map((features, index) => ({
    terms: lookUp(features, weights),
    gold: labels.indexOf(train[index].label),
  }));
  learn(examples, weights);
  return weights;
}

function runModel(name, extract, learn) {
  const weights = trainModel(extract, learn);
  const results = test.map(({ id, text, label }) => {
    const features = extract(text);
    const scores = probabilities(lookUp(features, weights));
    return { id, label, features, scores, prediction: labels[scores.indexOf(Math.max(...scores))] };
  });

  const rounded = (numbers) => numbers.map((number) => Number(number.toPrecision(5)));
  mkdirSync(`out/${name}`, { recursive: true });
  writeLines(`out/${name}/weights.csv`, [
    csvLine(["feature", ...labels]),
    ...[...weights].map(([feature, row]) => csvLine([feature, ...rounded(row)])),
  ]);
  writeLines(
    `out/${name}/features.jsonl`,
    results.map(({ id, features }) => JSON.stringify({ id, features })),
  );
  writeLines(`out/${name}/predictions.csv`, [
    csvLine(["id", "prediction", ...labels.map((label) => `prob_${label}`)]),
    ...results.map(({ id, prediction, scores }) => csvLine([id, prediction, ...rounded(scores)])),
  ]);

  const right = results.filter(({ label, prediction }) => label === prediction).length;
  console.log(`${name}: ${right} of ${test.length} right, with ${weights.size - 1} features`);
}

process.chdir(import.meta.dirname);
const train = readTable("data/train.tsv");
const test = readTable("data/test.tsv");
const labels = [...new Set(train.map(({ label }) => label))].sort();

runModel("logreg", allFeatures, fitLogistic);
runModel("bayes", wordFeatures, fitBayes);
