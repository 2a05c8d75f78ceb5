import type { TaskName } from "../../../src/tasks/registry.ts";
import type { Files } from "../support.ts";
import { createSyntheticFiles } from "../topics/synthetic-corpus.ts";

const ROW_COUNT = 120;

/** `isWrong` says whether the model errs on the example. Model `a` fails on the channel "scan", and model `b` rarely. */
type CreateExample = (row: number, isWrong: boolean) => object;

function createRows(createExample: CreateExample, model: string) {
  return Array.from({ length: ROW_COUNT }, (_, row) => ({
    id: `e${row}`,
    channel: row % 3 === 0 ? "scan" : "web",
    ...createExample(row, row % (model === "a" ? 3 : 30) === 0),
  }));
}

function createTables(task: string, createExample: CreateExample, settings: object = {}): Files {
  return {
    "e.offdiag.json": { task, examples: "a.jsonl", models: { a: "a.jsonl", b: "b.jsonl" }, ...settings },
    "a.jsonl": createRows(createExample, "a"),
    "b.jsonl": createRows(createExample, "b"),
  };
}

function createTreebanks(task: string, extension: string, formatSentence: (isWrong: boolean) => string): Files {
  const formatFile = (period: number) =>
    Array.from({ length: 6 }, (_, row) => formatSentence((row + 1) % period === 0)).join("");
  const [gold, a, b] = ["gold", "a", "b"].map((name) => `${name}.${extension}`);
  return {
    "e.offdiag.json": { task, examples: gold, models: { a, b } },
    [gold]: formatFile(7),
    [a]: formatFile(2),
    [b]: formatFile(5),
  };
}

const createClassificationExample: CreateExample = (row, isWrong) => {
  const gold = row === 1 ? "spam" : row % 2 ? "pos" : "neg";
  const isPositive = (row % 2 === 1) !== isWrong;
  return {
    text: isPositive ? "good film" : "bad film",
    date: `2021-0${1 + (row % 9)}-01`,
    gold,
    prediction: isPositive ? "pos" : "neg",
    prob_pos: isPositive ? 0.9 : 0.1,
    prob_neg: isPositive ? 0.1 : 0.9,
  };
};

const FEATURE_CODE = `def extract(text):
    features = {}
    features["word=" + text.split()[0]] = 1
    features["first=" + text.split()[0]] = 1
    if "?" in text:
        features["question"] = 1
    if "!" in text:
        features["exclamation"] = 1
    return features
`;

function createClassificationFiles(): Files {
  const a = { predictions: "a.jsonl", features: "features.jsonl", weights: "weights.csv" };
  return {
    ...createTables("classification", createClassificationExample, { models: { a, b: "b.jsonl" } }),
    "features.jsonl": createRows(createClassificationExample, "a").map(({ id, text }: any) => ({
      id,
      features: { word: text.split(" ")[0], first: text.split(" ")[0] },
    })),
    "weights.csv":
      "feature,neg,pos\n(intercept),0.1,0\nword=good,0,1\nword=bad,1,0\nfirst=good,0,1\nfirst=bad,1,0\nquestion,0.5,0\n",
    "features.py": FEATURE_CODE,
  };
}

/** An experiment for each task. All but `topics` have the models `a` and `b`. */
export const filesByTask: Record<TaskName, Files> = {
  alignment: createTables("alignment", (_, isWrong) => ({
    source: "the cat",
    target: "le chat",
    gold: "0-0 1-1",
    prediction: isWrong ? "0-0 1-0" : "0-0 1-1",
  })),
  classification: createClassificationFiles(),
  clustering: createTables("clustering", (row, isWrong) => ({
    text: "a film",
    gold: row % 2 ? "pos" : "neg",
    prediction: (row + Number(isWrong)) % 2,
  })),
  concepts: {
    ...createTables(
      "concepts",
      (_, isWrong) => ({ text: "a dog", gold: ["dog"], prediction: isWrong ? ["cat", "dragon"] : ["dog"] }),
      { ontology: "terms.csv" },
    ),
    "terms.csv": "child,parent\ndog,animal\ncat,animal\n",
  },
  constituency: createTreebanks(
    "constituency",
    "mrg",
    (isWrong) => `(S (${isWrong ? "PP" : "NP"} (NN dogs)) (VP (VB bark)))\n`,
  ),
  coreference: createTables("coreference", (row, isWrong) => ({
    id: undefined,
    doc_key: `e${row}`,
    sentences: [["Ann", "saw", "her", "dog"]],
    clusters: [[0, 2].map((token) => [token, token])],
    predicted_clusters: [[0, isWrong ? 3 : 2].map((token) => [token, token])],
  })),
  dependency: createTreebanks(
    "dependency",
    "conllu",
    (isWrong) =>
      `1\tdogs\tdog\tNOUN\t_\t_\t2\t${isWrong ? "obj" : "nsubj"}\t_\t_\n2\tbark\tbark\tVERB\t_\t_\t0\troot\t_\t_\n\n`,
  ),
  multilabel: createTables("multilabel", (_, isWrong) => ({
    text: "a film",
    gold: ["drama", "war"],
    prediction: isWrong ? ["drama", "comedy"] : ["drama", "war"],
  })),
  regression: createTables("regression", (row, isWrong) => ({
    text: "a film",
    gold: row + 0.5,
    prediction: row === 7 ? null : row + (isWrong ? 90.25 : 0.75),
  })),
  spans: createTables("spans", (_, isWrong) => ({
    tokens: ["Ann", "left", "Oslo"],
    gold: ["B-PER", "O", "B-LOC"],
    prediction: ["B-PER", "O", isWrong ? "B-ORG" : "B-LOC"],
  })),
  topics: (({ "a.offdiag.json": settings, ...files }) => ({ "e.offdiag.json": settings, ...files }))(
    createSyntheticFiles({}, false, 200),
  ),
};
