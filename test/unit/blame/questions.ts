// A small question classifier with two bugs in its feature code, and the files that training it writes.

export const featureCode = `const QUANTITY_WORDS = ["age", "cost", "ton"];

export function extract(question) {
  const tokens = question.toLowerCase().split(" ");
  const features = { bias: 1 };
  for (const token of tokens) features[\`word=\${token}\`] = 1;
  features[\`first=\${tokens[0]}\`] = 1;
  if (tokens.includes("please")) features.is_polite = 1;
  if (tokens.some((token) => /^[A-Z]{2,}$/.test(token))) features.has_acronym = 1;
  if (QUANTITY_WORDS.some((word) => question.includes(word))) features.mentions_quantity = 1;
  return features;
}
`;

export const findLineNumber = (text: string) => featureCode.split("\n").findIndex((line) => line.includes(text)) + 1;

const labels = ["ENTY", "HUM", "NUM"];
const subjects = "Peru Chad Fiji Laos Mali Oman Togo Cuba Iran Iraq NATO Nepal".split(" ");
const templates = {
  training: [
    ["NUM", "What is the age of"],
    ["NUM", "What is the cost of"],
    ["NUM", "How many live in"],
    ["HUM", "Who leads"],
    ["HUM", "Please name the founder of"],
    ["ENTY", "What is the flag of"],
  ],
  test: [
    ["NUM", "What is the age of"],
    ["NUM", "How many work in"],
    ["HUM", "Who leads"],
    ["ENTY", "What is the flag of"],
    ["ENTY", "What is the language of"],
  ],
};

function createExamples(templates: string[][]) {
  const extract = new Function(`${featureCode.replace("export ", "")}; return extract;`)();
  return templates.flatMap(([gold, start], form) =>
    subjects.map((thing) => {
      const text = `${start} ${thing}`;
      return { id: `${form}-${thing}`, text, gold, features: extract(text) as Record<string, number> };
    }),
  );
}

/** Softmax regression, which learns that `mentions_quantity` means NUM, and so gets "langu-age" wrong. */
export function createQuestionFiles(): Record<string, string> {
  const weights = new Map<string, number[]>();
  const computeScores = (features: object) =>
    labels.map((_, label) => Object.keys(features).reduce((sum, name) => sum + (weights.get(name)?.[label] ?? 0), 0));
  const training = createExamples(templates.training);
  for (let epoch = 0; epoch < 30; epoch++) {
    for (const { gold, features } of training) {
      const odds = computeScores(features).map(Math.exp);
      const total = odds.reduce((sum, odd) => sum + odd);
      for (const name of Object.keys(features)) {
        const updateWeights = (label: number) => 0.01 * (Number(labels[label] === gold) - odds[label] / total);
        weights.set(
          name,
          labels.map((_, label) => (weights.get(name)?.[label] ?? 0) + updateWeights(label)),
        );
      }
    }
  }
  const test = createExamples(templates.test);
  const predictLabel = (scores: number[]) => labels[scores.indexOf(Math.max(...scores))];
  const formatLines = (rows: unknown[]) => `${rows.join("\n")}\n`;
  const model = { predictions: "test.csv", features: "features.jsonl", weights: "weights.csv" };
  return {
    "questions.offdiag.json": JSON.stringify({ examples: "test.csv", models: { logreg: model } }),
    "features.mjs": featureCode,
    "test.csv": formatLines([
      "id,text,gold,prediction",
      ...test.map(({ id, text, gold, features }) => [id, text, gold, predictLabel(computeScores(features))]),
    ]),
    "features.jsonl": formatLines(test.map(({ id, features }) => JSON.stringify({ id, features }))),
    "weights.csv": formatLines([["feature", ...labels], ...[...weights].map(([name, row]) => [name, ...row])]),
  };
}
